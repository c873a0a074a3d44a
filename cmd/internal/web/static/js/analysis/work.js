// A file of games with the changes made to it, which the browser keeps. A file can
// be too large for the simpler stores, so it goes in IndexedDB, under the key
// [id, -1], and each changed game under [id, index].

import { ask, randomText } from "../api.js";
import { notify } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import { Report } from "./graph.js" */
/** @import { FlatTree } from "./tree.js" */

/** @typedef {{pgn: string, title?: string, fault?: string}} Listed one game's text */
/** @typedef {{name: string, games: Listed[]}} GameFile */
/** @typedef {{index: number, tree: FlatTree, report?: Report}} Draft a game as it now stands */

const formatVersion = 1;
const keptFor = 90 * 24 * 60 * 60 * 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  if (!database) {
    const opening = indexedDB.open("halftwist-analysis", formatVersion);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    database = answer(opening);
  }
  return (await database).transaction("work", mode).objectStore("work");
}

/** @param {string} id */
const allOf = (id) => IDBKeyRange.bound([id, -1], [id, Infinity]);

/** @param {(store: IDBObjectStore) => void} change */
async function store(change) {
  const warn = () => notify("This browser cannot store your work. Save the PGN before you leave.");
  try {
    const opened = await shelf("readwrite");
    opened.transaction.onabort = warn;
    change(opened);
    opened.transaction.commit(); // now, in case the page is about to go
  } catch {
    warn();
  }
}

export class Work {
  /** Empty until the work is first kept. */
  id = "";
  /** @type {Map<number, Draft>} */
  #drafts = new Map();

  /** @param {GameFile} file */
  constructor(file) {
    this.file = file;
  }

  /**
   * @param {Blob} text
   * @param {string} [name]
   */
  static async read(text, name = "") {
    /** @type {{games: Listed[]}} */
    const { games } = await ask("study/file", { body: text });
    if (games.every((game) => game.fault)) throw new Error(games[0].fault);
    return new Work({ name, games });
  }

  /**
   * @param {string} variant
   * @param {string} fen
   */
  static async begin(variant, fen) {
    return new Work({ name: "", games: (await ask("study/start", { body: { variant, fen } })).games });
  }

  /**
   * @param {string} id
   * @returns {Promise<Work | undefined>}
   */
  static async recall(id) {
    const [file, ...drafts] = await shelf("readonly").then((opened) => answer(opened.getAll(allOf(id))), () => []);
    if (!file?.games) return undefined;
    const work = new Work(file);
    work.id = id;
    for (const draft of drafts) work.#drafts.set(draft.index, draft);
    work.#touch();
    return work;
  }

  /** Gives the work an id and stores it, unless that is done already. */
  keep() {
    if (this.id) return;
    this.id = randomText().slice(0, 12);
    store((opened) => opened.put(this.file, [this.id, -1]));
    this.#touch();
  }

  /**
   * @param {number} index
   * @returns {Promise<Draft>}
   */
  async game(index) {
    return this.#drafts.get(index) ?? { index, tree: await ask("study/tree", { body: { pgn: this.file.games[index].pgn } }) };
  }

  /** @param {Draft} draft */
  change(draft) {
    this.keep();
    this.#drafts.set(draft.index, draft);
    store((opened) => opened.put(draft, [this.id, draft.index]));
  }

  /** Writes the whole file. A game that was not changed keeps its text to the letter. */
  async pgn() {
    const texts = this.file.games.map((game) => game.pgn);
    for (const [index, { tree }] of this.#drafts) texts[index] = (await ask("study/pgn", { body: forServer(tree) })).pgn;
    return new Blob(texts.map((text) => `${text.trim()}\n\n`), { type: "application/x-chess-pgn" });
  }

  /** Notes that this work is in use, and drops what has long lain untouched. */
  #touch() {
    /** @type {Record<string, number>} */
    const opened = { ...recall("localStorage", "work"), [this.id]: Date.now() };
    for (const id of Object.keys(opened).filter((id) => opened[id] < Date.now() - keptFor)) {
      delete opened[id];
      store((all) => all.delete(allOf(id)));
    }
    remember("localStorage", "work", opened);
  }
}

/** @param {FlatTree} tree */
export function forServer({ pgn, nodes }) {
  return { pgn, nodes: nodes.map(({ parent, uci, marks, before, comment }) => ({ parent, uci, marks, before, comment })) };
}
