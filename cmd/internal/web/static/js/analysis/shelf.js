// Where the browser keeps analyses. A file can be too large for the simpler stores,
// so they are in IndexedDB. docs/formats.md lists the records.

const formatVersion = 1;

/** The second part of the keys of an analysis, which are its id and then this or a game's index. */
export const [aboutKey, fileKey] = [-2, -1];

/** Tells the other tabs the id of an analysis that has changed. */
export const news = new BroadcastChannel("halftwist.analysis");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const answer = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Runs a transaction, which may await only its own requests, and waits until it is safely stored.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T | Promise<T>} use
 */
export async function transact(mode, use) {
  if (!database) {
    const opening = indexedDB.open("halftwist-analysis", formatVersion);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    database = answer(opening);
  }
  const transaction = (await database).transaction("work", mode);
  const done = new Promise((oncomplete, reject) => Object.assign(transaction, { oncomplete, onabort: () => reject(transaction.error) }));
  const [result] = await Promise.all([use(transaction.objectStore("work")), done]);
  return result;
}

/**
 * Returns the keys of an analysis, from one second part on.
 * @param {string} id
 * @param {number} [first]
 */
export const keysOf = (id, first = aboutKey) => IDBKeyRange.bound([id, first], [id, Infinity]);
