// Folds a long board so that it fits the window: rows with pieces stay square, their
// neighbours shrink and the rest go thin. A magnifier opens a few more.

/** @import { Geometry } from "./geometry.js" */

/**
 * @typedef {object} Magnifier
 * @property {number} row
 * @property {number} y how far down its panel the row was pressed, in pixels
 */

/** How many rows open on each side of the one under the magnifier. */
const magnifierReach = 2;

/** @type {Record<string, number>} how rows share a panel's height under a magnifier */
const weights = { open: 6, near: 1.7, thin: 1 };

/**
 * @param {HTMLElement[]} rows by row number
 * @param {Geometry} geometry
 * @param {Set<number>} occupied the rows that are open in any case
 * @param {Magnifier | undefined} magnifier
 */
export function fold(rows, geometry, occupied, magnifier) {
  const panels = [...new Set(rows.map((row) => /** @type {HTMLElement} */ (row.parentElement)))];
  const heights = magnifier ? panels.map((panel) => panel.getBoundingClientRect().height) : [];
  rows.forEach((element, row) => {
    const open = occupied.has(row) || (magnifier && geometry.wrap(row - magnifier.row + magnifierReach) <= 2 * magnifierReach);
    const near = occupied.has(geometry.wrap(row - 1)) || occupied.has(geometry.wrap(row + 1));
    element.dataset.fold = open ? "open" : near ? "near" : "thin";
  });
  panels.forEach((panel, i) => {
    const own = /** @type {HTMLElement[]} */ ([...panel.children]);
    const sizes = magnifier && pin(own.map((row) => weights[row.dataset.fold ?? ""]), heights[i], own.indexOf(rows[magnifier.row]), magnifier.y);
    panel.classList.toggle("magnifier", Boolean(magnifier));
    panel.style.minHeight = magnifier ? `${heights[i]}px` : "";
    // In tens of pixels the sizes are near the style sheet's, to which they ease back.
    own.forEach((row, j) => (row.style.flexGrow = sizes ? String(sizes[j] / 10) : ""));
  });
}

/**
 * Shares out a height so that one row stays over the point where it was pressed:
 * the rows above make do with the space above, and likewise below.
 * @param {number[]} parts from the top
 * @param {number} height
 * @param {number} pinned the row's index, or -1
 * @param {number} y
 */
function pin(parts, height, pinned, y) {
  if (pinned < 0) return share(parts, height);
  const half = parts[pinned] / 2;
  const above = share([...parts.slice(0, pinned), half], y);
  const below = share([half, ...parts.slice(pinned + 1)], height - y);
  return [...above.slice(0, -1), above[pinned] + below[0], ...below.slice(1)];
}

/**
 * @param {number[]} parts
 * @param {number} whole
 */
function share(parts, whole) {
  const sum = parts.reduce((a, b) => a + b);
  return parts.map((part) => (part * Math.max(whole, 0)) / sum);
}
