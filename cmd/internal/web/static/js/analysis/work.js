// A file of games with the changes made to it, which the browser keeps.
// A tab stores its changes by applying them to the stored draft, and so never
// writes its own copy over another's.

import { ask, randomText } from "../api.js";
import { download, notify } from "../dom.js";
import { bytesOf, readable } from "./bytes.js";
import { apply } from "./draft.js";
import { outbox } from "./outbox.js";
import { aboutKey, answer, fileKey, keysOf, news, transact } from "./shelf.js";
import { forServer } from "./tree.js";

/** @import { Color } from "../api.js" */
/** @import { Change, Draft } from "./draft.js" */
/** @import { Entry } from "./outbox.js" */

/** @typedef {{pgn: string, title?: string, fault?: string}} Listed one game's text */
/** @typedef {{name: string, games: Listed[], mark?: string, lineEnd?: string}} GameFile mark is a byte order mark, or "" */

/**
 * What is known of an analysis without reading its file.
 * @typedef {object} About
 * @property {string} name the file's
 * @property {string} title
 * @property {number} games
 * @property {number} changed when, in milliseconds
 * @property {string} [encoding] as the user named it
 * @property {Color} [side] that the user played in the last game
 * @property {string} [player] the user's name in the games
 */

/**
 * @param {GameFile} file
 * @param {string} [first] its first game's title
 * @returns {Pick<About, "name" | "title" | "games">}
 */
export function describe({ name, games }, first = games.find((game) => game.title)?.title ?? "") {
  return { name, title: ((games.length > 1 || /^(Untitled|[\d/-]+)$/.test(first)) && name) || first, games: games.length };
}

export class Work {
  /** Empty until the work is first kept. */
  id = "";
  /** @type {Pick<About, "encoding" | "side" | "player">} */
  settings = {};
  /** @type {((draft: Draft) => void) | undefined} is told of a game that another tab has changed */
  onchange;
  /** @type {Map<number, Draft>} */
  #drafts = new Map();
  /** @type {string | undefined} a lone game's, if it is no longer the file's */
  #title;
  #syncing = Promise.resolve();

  /** @param {GameFile} file */
  constructor(file) {
    this.file = file;
  }

  /**
   * @param {Blob} text
   * @param {string} [name]
   */
  static async read(text, name = "") {
    /** @type {GameFile} */
    const file = { name, ...(await ask("study/file", { body: text })) };
    if (file.games.every((game) => game.fault)) throw new Error(readable(file.games[0].fault ?? "", ""));
    return new Work(file);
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
    const stored = await transact("readonly", (store) => answer(store.get([id, fileKey]))).catch(() => undefined);
    const file = stored ?? outbox.take(id).find((entry) => entry.file)?.file;
    if (!file) return undefined;
    const work = new Work(file);
    work.id = id;
    await work.catchUp();
    return work;
  }

  get encoding() {
    return this.settings.encoding ?? "";
  }

  /** @param {string} text from this file */
  readable(text) {
    return readable(text, this.encoding);
  }

  /** Gives the work an id and stores it, unless that is done already. */
  async keep() {
    if (!this.id) await this.set({});
  }

  /**
   * Changes some settings, and stores the work with them.
   * @param {Work["settings"]} settings
   */
  async set(settings) {
    Object.assign(this.settings, settings);
    this.id ||= newID();
    await transact("readwrite", (store) => {
      this.#putFile(store);
      store.transaction.commit(); // now, in case the page is about to go
    }).then(() => news.postMessage(this.id), warn);
    await this.catchUp();
  }

  /**
   * Keeps a lone game listed under its title, whose result an edit may change.
   * @param {string} title
   */
  retitle(title) {
    const { games } = this.file;
    if (!this.id || games.length > 1 || title === (this.#title ?? games[0].title)) return;
    this.#title = title;
    const { title: listed } = describe(this.file, title);
    void transact("readwrite", async (store) => {
      const about = await answer(store.get([this.id, aboutKey]));
      if (about) store.put({ ...about, title: listed }, [this.id, aboutKey]);
    }).catch(warn);
  }

  /**
   * @param {number} index
   * @returns {Promise<Draft>}
   */
  async game(index) {
    const tree = this.#drafts.has(index) || (await ask("study/tree", { body: { pgn: this.file.games[index].pgn } }));
    return this.#drafts.get(index) ?? { index, tree };
  }

  /**
   * Changes a game, and returns it as it now stands.
   * @param {Draft} draft
   * @param {Change["action"]} action
   */
  change(draft, action) {
    const file = this.id ? undefined : this.file;
    this.id ||= newID();
    const change = { id: newID(), over: draft.revision, action };
    const next = apply(draft, change);
    this.#drafts.set(draft.index, next);
    outbox.add({ work: this.id, index: draft.index, change, file });
    this.#sync(false);
    return next;
  }

  /** Takes in what other tabs have done. */
  async catchUp() {
    if (this.id) await this.#sync(true);
  }

  /**
   * Writes the whole file, or one game. A game that was not changed keeps its text to the letter.
   * @param {number} [only]
   */
  async pgn(only) {
    await this.catchUp();
    const { games, mark = "", lineEnd = "\n" } = this.file;
    /** @type {string[]} */
    const texts = [];
    for (const [index, game] of games.entries()) {
      if (index !== (only ?? index)) continue;
      const tree = this.#drafts.get(index)?.tree;
      const { pgn } = tree ? await ask("study/pgn", { body: { ...forServer(tree), encoding: this.encoding } }) : game;
      // A game that is written anew has the blank lines round it that it had.
      const [above, below] = [/^\n*/, /\n*$/].map((blank) => blank.exec(game.pgn)?.[0]);
      const midLine = texts.at(-1)?.endsWith("\n") === false;
      texts.push(pgn === game.pgn ? pgn : `${above || (midLine ? "\n\n" : "")}${pgn.replace(/^\n+|\n+$/g, "")}${below || "\n"}`);
    }
    const parts = [mark, ...texts].map((text) => bytesOf(text.replaceAll("\n", lineEnd)));
    return new Blob(parts, { type: "application/x-chess-pgn" });
  }

  /** Hands the browser the file to save. */
  async download() {
    download(await this.pgn(), this.file.name || "halftwist-analysis.pgn");
  }

  /** @param {IDBObjectStore} store */
  #putFile(store) {
    store.put(this.file, [this.id, fileKey]);
    this.#putAbout(store);
  }

  /** @param {IDBObjectStore} store */
  #putAbout(store) {
    store.put({ ...describe(this.file, this.#title), ...this.settings, changed: Date.now() }, [this.id, aboutKey]);
  }

  /**
   * Stores the changes that wait, after any earlier call has ended.
   * @param {boolean} all whether to take in every game, or only those changed here
   */
  #sync(all) {
    const next = () => this.#storeChanges(all);
    return (this.#syncing = this.#syncing.then(next, next));
  }

  /** @param {boolean} all */
  async #storeChanges(all) {
    const entries = outbox.take(this.id);
    if (!entries.length && !all) return;
    const stored = await transact("readwrite", (store) => this.#settle(store, entries, all)).catch(() => undefined);
    if (!stored) return entries.length ? warn() : undefined;
    outbox.done(entries);
    if (entries.length) news.postMessage(this.id);
    for (const draft of stored) {
      const known = this.#drafts.get(draft.index);
      if (outbox.waits(this.id, draft.index) || (known && known.revision === draft.revision)) continue;
      this.#drafts.set(draft.index, draft);
      this.onchange?.(draft);
    }
  }

  /**
   * Applies changes to the stored drafts, and returns those that it has read.
   * @param {IDBObjectStore} store
   * @param {Entry[]} entries
   * @param {boolean} all
   * @returns {Promise<Draft[]>}
   */
  async #settle(store, entries, all) {
    const [about, hasFile] = await Promise.all([answer(store.get([this.id, aboutKey])), answer(store.count([this.id, fileKey]))]);
    if (about) this.settings = { encoding: about.encoding, side: about.side, player: about.player };
    if (entries.length && !hasFile) this.#putFile(store);
    if (entries.length && !hasFile && this.#drafts.size) {
      // The work is new, or goes on after it was deleted in another tab: this one has all of it.
      const applied = [...entries, ...outbox.take(this.id)].map(({ change }) => change.id);
      for (const draft of this.#drafts.values()) store.put({ ...draft, applied }, [this.id, draft.index]);
      return [];
    }
    const drafts = new Map();
    for (const { index, change } of entries) {
      const first = typeof change.action === "string" ? this.#drafts.get(index) : { index, tree: change.action.before };
      const draft = drafts.get(index) ?? (await answer(store.get([this.id, index]))) ?? first;
      if (draft) drafts.set(index, apply(draft, change));
    }
    for (const draft of drafts.values()) store.put(draft, [this.id, draft.index]);
    if (entries.length) this.#putAbout(store);
    return all ? answer(store.getAll(keysOf(this.id, 0))) : [...drafts.values()];
  }
}

const newID = () => randomText().slice(0, 12);

const warn = () => notify("This browser cannot store your work. Save the PGN before you leave.");
