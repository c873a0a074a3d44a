// The analyses that this browser holds, to list, export and delete.

import { recall } from "../memory.js";
import { readable } from "./bytes.js";
import { outbox } from "./outbox.js";
import { aboutKey, answer, fileKey, keysOf, news, transact } from "./shelf.js";
import { describe, Work } from "./work.js";

/** @import { About } from "./work.js" */

/** @returns {Promise<(About & {id: string, link: string})[]>} the last changed first; none if storage is forbidden */
export async function listAnalyses() {
  const listed = await transact("readonly", async (store) => {
    const keys = /** @type {[string, number][]} */ (await answer(store.getAllKeys()));
    const about = async (/** @type {string} */ id) =>
      // A file that was stored without this record has its date in the simpler store.
      (await answer(store.get([id, aboutKey]))) ?? { ...describe(await answer(store.get([id, fileKey]))), changed: recall("localStorage", "work")?.[id] ?? 0 };
    return Promise.all(keys.filter((key) => key[1] === fileKey).map(async ([id]) => ({ ...(await about(id)), id, link: `/analysis?work=${id}` })));
  }).catch(() => []);
  return listed.map((one) => ({ ...one, title: readable(one.title, one.encoding ?? "") })).sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
export async function exportAnalysis(id) {
  const work = await Work.recall(id);
  if (!work) throw new Error("that analysis is no longer stored");
  await work.download();
}

/** @param {string} id */
export async function deleteAnalysis(id) {
  await transact("readwrite", (store) => store.delete(keysOf(id)));
  outbox.done(outbox.take(id));
  news.postMessage(id);
}

/** @param {() => void} changed is told when another tab stores, changes or deletes one */
export function onAnalysesChanged(changed) {
  news.addEventListener("message", () => changed());
}

/**
 * Returns the stored analysis of the same file, if there is one.
 * @param {Work} work
 */
export async function findStored({ file }) {
  for (const { id, name, games } of await listAnalyses()) {
    const stored = name === file.name && games === file.games.length && (await Work.recall(id));
    if (stored && stored.file.games.every(({ pgn }, i) => pgn === file.games[i].pgn)) return stored;
  }
  return undefined;
}
