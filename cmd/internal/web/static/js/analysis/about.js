// What the page says of the file and of the game on view.

import { explain, html, reveal, setText, typed } from "../dom.js";
import { recall } from "../memory.js";
import { hasBytes } from "./bytes.js";

/** @import { Color } from "../api.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Work } from "./work.js" */

const chooser = typed("games", HTMLSelectElement);

/** @param {Work} work */
export function showFile(work) {
  const { games } = work.file;
  chooser.replaceChildren(...games.map(({ title, fault }, i) => html("option", fault ? { disabled: "" } : {}, `${i + 1}. ${work.readable(title ?? fault ?? "")}`)));
  typed("encoding", HTMLSelectElement).value = work.encoding;
  reveal({ games: games.length > 1, caption: games.length === 1, bytes: games.some(({ pgn }) => hasBytes(pgn)) });
}

/**
 * @param {Work} work
 * @param {Draft} draft
 */
export function showGame(work, draft) {
  const { index, tree } = draft;
  const { games } = work.file;
  const title = work.readable(tree.title ?? games[index].title ?? "");
  setText("caption", title);
  chooser.selectedIndex = index;
  chooser.options[index].textContent = `${index + 1}. ${title}`;

  const faults = games.flatMap(({ fault }) => fault ?? []);
  const faulty = faults.length > 1 ? `${faults.length} faulty games cannot be shown, but are saved as they came. The first:` : "A faulty game cannot be shown, but is saved as it came:";
  // A note's line is counted from the top of its game, and not of the file.
  const notes = tree.notes.map((note) => note.replace(/^line \d+: /, ""));
  const problems = [...faults.slice(0, 1).map((fault) => `${faulty} ${fault}`), ...notes.slice(0, 1)];
  setText("skipped", work.readable(problems.map(explain).join(" ")));
  reveal({ skipped: problems.length });

  const side = sideOf(work, draft);
  const game = { work: work.id, game: String(index), ...(side && { side }) };
  typed("open-report", HTMLAnchorElement).href = `/report?${new URLSearchParams(game)}`;
}

/**
 * Returns the side that the user played in a game, if anything tells.
 * @param {Work} work
 * @param {Draft} draft
 * @returns {Color | undefined}
 */
export function sideOf({ settings, file }, { index, tree }) {
  if (settings.side && index === file.games.length - 1) return settings.side;
  const name = (settings.player ?? recall("localStorage", "name") ?? "").toLowerCase();
  const [white, black] = [tree.white, tree.black].map((player) => name !== "" && player.toLowerCase() === name);
  return white === black ? undefined : white ? "white" : "black";
}
