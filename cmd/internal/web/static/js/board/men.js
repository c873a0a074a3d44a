// Men are FEN letters: upper case for White.

import { svg } from "../dom.js";

/** @import { Color } from "../api.js" */

/** @typedef {Map<string, string>} Men the man on each occupied square */

/** @type {Record<string, string>} */
const kindNames = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/**
 * @param {string} man
 * @returns {Color}
 */
export const colorOf = (man) => (man === man.toUpperCase() ? "white" : "black");

/**
 * @param {Color} color
 * @returns {Color}
 */
export const other = (color) => (color === "white" ? "black" : "white");

/**
 * @param {Color} color
 * @param {string} kind
 */
export const manOf = (color, kind) => (color === "white" ? kind.toUpperCase() : kind.toLowerCase());

/** @param {string} man */
export const kindName = (man) => kindNames[man.toLowerCase()];

/** @param {string} man */
export const manName = (man) => `${colorOf(man)} ${kindName(man)}`;

/**
 * @param {string} fen
 * @returns {Color}
 */
export const turnOf = (fen) => (fen.split(" ")[1] === "b" ? "black" : "white");

/** @param {string} fen */
export const moveNumberOf = (fen) => Number(fen.split(" ")[5]);

/**
 * @param {string} man
 * @param {number} [heading] 1 or -1 marks a pawn with an arrow up or down
 */
export function drawMan(man, heading = 0) {
  const picture = svg(
    "svg",
    { class: `man ${colorOf(man)}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("use", { href: `#man-${man.toLowerCase()}`, x: heading ? -10 : 0 }),
  );
  if (heading) {
    const d = heading > 0 ? "M77 62V24m-10 11 10-12 10 12" : "M77 24v38m-10-11 10 12 10-12";
    picture.append(svg("path", { class: "heading", d }));
  }
  return picture;
}
