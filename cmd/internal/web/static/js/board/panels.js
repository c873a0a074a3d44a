// Builds the empty squares of a board, with their labels and seams.

import { html } from "../dom.js";

/** @import { Geometry } from "./geometry.js" */

/**
 * @typedef {object} Panels
 * @property {HTMLElement[]} panels from left to right
 * @property {HTMLElement[]} rows by row number, from 0
 * @property {Map<string, HTMLElement>} cells by square
 */

/**
 * A flipped chess board is turned round. A flipped strip is turned over: its
 * panels change places, and both armies stay at the bottom.
 * @param {Geometry} geometry
 * @param {boolean} flipped
 * @returns {Panels}
 */
export function buildPanels(geometry, flipped) {
  const turned = flipped && !geometry.twisted;
  const columns = Array.from({ length: geometry.columns }, (_, i) => (turned ? geometry.columns - 1 - i : i));
  const cells = new Map();

  const rows = Array.from({ length: geometry.rows }, (_, row) => {
    const number = html("span", { class: "row-label", "aria-hidden": "true" }, html("span", {}, String(row + 1)));
    const element = html("div", { class: "row", role: "row" }, number);
    element.classList.toggle("fifth", row % 5 === 4);
    element.classList.toggle("edge", [0, 1, geometry.panelRows - 1].includes(row % geometry.panelRows));
    element.classList.toggle("promoting", geometry.markedRows.includes(row));
    for (const column of columns) {
      const square = geometry.square(column, row);
      const shade = (geometry.lane(column, row) + row) % 2 ? "light" : "dark";
      const cell = html("div", { class: `cell ${shade}`, role: "gridcell", tabindex: -1, "data-square": square });
      if (geometry.panelled) cell.dataset.label = geometry.label(square);
      else if (row === (turned ? geometry.rows - 1 : 0)) cell.append(html("span", { class: "column-label", "aria-hidden": "true" }, square[0]));
      cells.set(square, cell);
      element.append(cell);
    }
    return element;
  });

  const panels = [];
  for (let first = 0; first < geometry.rows; first += geometry.panelRows) {
    const last = first + geometry.panelRows - 1;
    const own = rows.slice(first, last + 1);
    const name = geometry.panelled ? `Rows ${first + 1} to ${last + 1}` : "Chess board";
    const panel = html("div", { class: "panel" }, html("div", { class: "rows", role: "grid", "aria-label": name }, ...(turned ? own : own.reverse())));
    if (geometry.twisted) {
      panel.prepend(seam(geometry, last, 1));
      panel.append(seam(geometry, first, -1));
    }
    if (geometry.panelled) {
      const letters = columns.map((column) => html("span", {}, geometry.columnLabel(column, first)));
      panel.append(html("div", { class: "columns", "aria-hidden": "true" }, ...letters));
    }
    panels.push(panel);
  }
  return { panels: flipped ? panels.reverse() : panels, rows, cells };
}

/**
 * Marks the end of a panel with the square where each column comes out. The two
 * ends of one seam share a colour.
 * @param {Geometry} geometry
 * @param {number} row
 * @param {number} step 1 at the top, -1 at the bottom
 */
function seam(geometry, row, step) {
  const exits = Array.from({ length: geometry.columns }, (_, column) => geometry.along(geometry.square(column, row), step) ?? "");
  const middle = geometry.wrap(row + Math.max(step, 0)) === geometry.panelRows;
  const labels = exits.map((square) => geometry.label(square));
  return html(
    "div",
    { class: `seam ${middle ? "middle" : "outer"} ${step > 0 ? "top" : "bottom"}`, role: "note", "aria-label": `Seam: the columns come out on ${labels.join(", ")}` },
    ...labels.map((label) => html("span", { "aria-hidden": "true" }, (step > 0 ? "↑" : "↓") + label)),
  );
}
