// The opening book's moves in the position on view.

import { byId, html, reveal } from "../dom.js";
import { numbered } from "../movelist.js";

/** @import { BookMove } from "../api.js" */

/** Keeps the old moves from being pressed, and their place from jumping, until the next are drawn. */
export function suspendBook() {
  byId("book").inert = true;
}

/**
 * @param {string} fen
 * @param {BookMove[]} moves
 * @param {(move: string) => void} play
 */
export function drawBook(fen, moves, play) {
  const buttons = moves.map(({ score, games, line }) => {
    const { san = "", uci = "" } = line[0];
    const title = `${numbered(fen, line)} (${games} ${games === 1 ? "game" : "games"})`;
    const button = html("button", { type: "button", title, "data-move": uci }, html("b", {}, san), " ", html("small", {}, score));
    button.addEventListener("click", () => play(uci));
    return button;
  });
  byId("book-moves").replaceChildren(...buttons);
  byId("book").inert = false;
  reveal({ book: moves.length });
}
