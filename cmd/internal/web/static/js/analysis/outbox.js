// The changes that are not stored yet. IndexedDB drops what it has not finished when
// a page goes, so they are then left in localStorage, for whichever tab comes next.

import { recall, remember } from "../memory.js";

/** @import { Change } from "./draft.js" */
/** @import { GameFile } from "./work.js" */

/** @typedef {{work: string, index: number, change: Change, file?: GameFile, taken?: boolean}} Entry the first change to new work has its file */

/** @returns {Entry[]} */
const left = () => recall("localStorage", "unsaved") ?? [];

class Outbox {
  /** @type {Entry[]} */
  #entries = [];

  constructor() {
    const leave = () => this.#entries.length && remember("localStorage", "unsaved", [...left(), ...this.#entries]);
    // A phone may end a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && leave());
    window.addEventListener("pagehide", leave);
  }

  /**
   * Keys that are typed while the store is busy join into one change.
   * @param {Entry} entry
   */
  add(entry) {
    const last = this.#entries.at(-1);
    const [old, next] = [last?.change.action, entry.change.action];
    if (last && !last.taken && typeof old === "object" && typeof next === "object" && next.burst && next.burst === old.burst) {
      last.change = { id: entry.change.id, over: last.change.over, action: { ...next, before: old.before } };
    } else {
      this.#entries.push(entry);
    }
  }

  /**
   * Returns the changes to one work, which wait here until they are done.
   * @param {string} id
   */
  take(id) {
    const entries = [...left(), ...this.#entries].filter(({ work }) => work === id);
    for (const entry of entries) entry.taken = true;
    return entries;
  }

  /** @param {Entry[]} entries */
  done(entries) {
    const remains = (/** @type {Entry} */ { change }) => !entries.some((entry) => entry.change.id === change.id);
    this.#entries = this.#entries.filter(remains);
    if (left().length) remember("localStorage", "unsaved", left().filter(remains));
  }

  /**
   * @param {string} id
   * @param {number} game
   */
  waits(id, game) {
    return this.#entries.some(({ work, index }) => work === id && index === game);
  }
}

export const outbox = new Outbox();
