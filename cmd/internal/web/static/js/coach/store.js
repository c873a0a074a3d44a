// What the browser keeps for the coach: a digest of each reviewed game, and the
// cards to practise. Each is a record of its own, so that tabs do not undo each
// other's work. If storage fails, they last as long as the page.

import { notify } from "../dom.js";

/**
 * A puzzle, and the progress made at it.
 * @typedef {object} Card
 * @property {string} variant
 * @property {string} fen
 * @property {string} [source]
 * @property {string[]} [last] the squares of the move before
 * @property {number} solved
 * @property {number} missed
 * @property {number} level 0 after a miss
 * @property {string} [seen] when it was last tried; a new card has no dates
 * @property {string} [due]
 */

/** @typedef {{id: string, title: string, sides: {name: string, slips?: object[]}[]}} Digest */
/** @typedef {{id: string, digest: Digest, cards: [string, Card[]][]}} KeptGame with the cards made for each player */
/** @typedef {{id: string, card: Card, order: number}} KeptCard */
/** @typedef {{games: KeptGame, cards: KeptCard}} Kept */

const formatVersion = 1;

/** @type {{[S in keyof Kept]: Map<string, Kept[S]>}} what could not be stored */
const unstored = { games: new Map(), cards: new Map() };

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Runs a transaction to its end.
 * @param {keyof Kept} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest | void} use
 * @returns {Promise<any>} the result of the request that use returns
 */
async function transact(name, mode, use) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("halftwist-coach", formatVersion);
    opening.onupgradeneeded = () => Object.keys(unstored).forEach((store) => opening.result.createObjectStore(store, { keyPath: "id" }));
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(name, mode);
  const request = use(transaction.objectStore(name));
  return new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: () => resolve(request?.result), onabort: () => reject(transaction.error) }));
}

/**
 * @template {keyof Kept} S
 * @param {S} name
 * @returns {Promise<Kept[S][]>}
 */
async function all(name) {
  /** @type {Kept[S][]} */
  const stored = await transact(name, "readonly", (store) => store.getAll()).catch(() => []);
  return [...stored.filter(({ id }) => !unstored[name].has(id)), ...unstored[name].values()];
}

/**
 * Stores records, each as merge makes it of the one that is there.
 * @template {keyof Kept} S
 * @param {S} name
 * @param {Kept[S][]} records
 * @param {(old: Kept[S], record: Kept[S]) => Kept[S]} merge
 */
async function put(name, records, merge) {
  /** @type {(old: Kept[S] | undefined, record: Kept[S]) => Kept[S]} */
  const over = (old, record) => (old ? merge(old, record) : record);
  const latest = records.map((record) => over(unstored[name].get(record.id), record));
  try {
    await transact(name, "readwrite", (store) => {
      for (const record of latest) {
        const reading = store.get(record.id);
        reading.onsuccess = () => store.put(over(reading.result, record));
      }
    });
    for (const { id } of latest) unstored[name].delete(id);
  } catch {
    for (const record of latest) unstored[name].set(record.id, record);
    notify("This browser cannot store your report or your progress. Export them before you leave.");
  }
}

/**
 * @param {keyof Kept} name
 * @param {string[]} ids
 */
export async function forget(name, ids) {
  for (const id of ids) unstored[name].delete(id);
  await transact(name, "readwrite", (store) => ids.forEach((id) => store.delete(id)));
}

export const keptGames = () => all("games");

/**
 * Keeps a game's newest review.
 * @param {Digest} digest
 * @param {KeptGame["cards"]} [cards]
 */
export const keepDigest = (digest, cards = []) => put("games", [{ id: digest.id, digest, cards }], (_, game) => game);

/**
 * Returns what is the same for two cards if their positions are.
 * @param {{fen: string}} card
 */
export const keyOf = ({ fen }) => fen.trim().split(/\s+/).slice(0, 4).join(" ");

/** Lists the cards, the latest batch first. */
export const keptCards = async () => (await all("cards")).sort((a, b) => a.order - b.order).map(({ card }) => card);

/**
 * Adds cards, or brings them up to date. Of two for one position, the one tried later stays.
 * @param {Card[]} cards
 */
export function keepCards(cards) {
  const batch = -Date.now();
  const seen = (/** @type {KeptCard} */ { card }) => (card.seen ? Date.parse(card.seen) : 0);
  const records = new Map(cards.map((card, i) => [keyOf(card), { id: keyOf(card), card, order: batch + i / cards.length }]));
  return put("cards", [...records.values()], (old, record) => (seen(old) > seen(record) ? old : record));
}
