// Pieces are FEN letters: upper case for White.

import { svg } from "../dom.js";

/** @import { Color } from "../api.js" */

/** @typedef {Map<string, string>} Pieces the piece on each occupied square */

/** @type {Record<string, string>} */
const kindNames = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/**
 * @param {string} piece
 * @returns {Color}
 */
export const colorOf = (piece) => (piece === piece.toUpperCase() ? "white" : "black");

/**
 * @param {Color} color
 * @returns {Color}
 */
export const other = (color) => (color === "white" ? "black" : "white");

/**
 * @param {Color} color
 * @param {string} kind
 */
export const pieceOf = (color, kind) => (color === "white" ? kind.toUpperCase() : kind.toLowerCase());

/** @param {string} piece */
export const kindName = (piece) => kindNames[piece.toLowerCase()];

/** @param {string} piece */
export const pieceName = (piece) => `${colorOf(piece)} ${kindName(piece)}`;

/**
 * @param {string} fen
 * @returns {Color}
 */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @param {string} fen */
export const moveNumberOf = (fen) => Number(fen.split(" ")[5]);

/**
 * @param {string} piece
 * @param {number} [heading] 1 or -1 marks a pawn with an arrow up or down
 */
export function drawPiece(piece, heading = 0) {
  const picture = svg(
    "svg",
    { class: `piece ${colorOf(piece)}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("use", { href: `#piece-${piece.toLowerCase()}`, x: heading ? -10 : 0 }),
  );
  if (heading) {
    const d = heading > 0 ? "M77 62V24m-10 11 10-12 10 12" : "M77 24v38m-10-11 10 12 10-12";
    picture.append(svg("path", { class: "heading", d }));
  }
  return picture;
}
