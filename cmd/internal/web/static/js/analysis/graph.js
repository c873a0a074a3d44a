// The graph of a game's winning chances, and the figures of its review.

import { byId, html, reveal, setText, svg } from "../dom.js";
import { faultOf } from "./tree.js";

/** @import { Move } from "./tree.js" */

/**
 * @typedef {object} Report
 * @property {{moves: number, accuracy: number, inaccuracies: number, mistakes: number, blunders: number}[]} players
 * @property {{ply: number, move: string, remark: string}[]} turningPoints
 * @property {string} [engine] that made it
 */

/** How near to a marked move, in pixels, a press counts as a press on it. */
const reach = 10;

export class Graph {
  /** @type {Move[]} */
  #line = [];
  #cursor = html("div", { class: "cursor" });
  #root = byId("graph");
  #pick;

  /** @param {(move: Move) => void} pick */
  constructor(pick) {
    this.#pick = pick;
    this.#root.addEventListener("click", (event) => {
      if (!event.detail) return; // a key on one of the buttons
      const { left, width } = this.#root.getBoundingClientRect();
      /** @type {(ply: number) => number} */
      const distance = (ply) => Math.abs(left + (width * this.#percent(ply)) / 100 - event.clientX);
      const nearest = [...this.#line.keys()].sort((a, b) => distance(a) - distance(b));
      pick(this.#line[nearest.find((ply) => distance(ply) <= reach && faultOf(this.#line[ply])) ?? nearest[0]]);
    });
  }

  /** @param {Move[]} line the start and the game's moves */
  draw(line) {
    this.#line = line;
    const points = line.flatMap((move, ply) => (move.chances === undefined ? [] : [{ move, x: this.#percent(ply), y: 50 - 44 * move.chances }]));
    reveal({ graph: points.length > 1 });
    if (points.length < 2) return;
    const outline = `0,100 0,${points[0].y} ${points.map(({ x, y }) => `${x},${y}`).join(" ")} ${points[points.length - 1].x},100`;
    const area = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, svg("polygon", { points: outline }));
    const dots = points.filter(({ move }) => faultOf(move)).map(({ move, x, y }) => {
      const dot = html("button", { type: "button", class: faultOf(move), title: `${move.san}, ${faultOf(move)}` });
      Object.assign(dot.style, { left: `${x}%`, top: `${y}%` });
      dot.addEventListener("click", ({ detail }) => detail || this.#pick(move));
      return dot;
    });
    this.#root.replaceChildren(area, this.#cursor, ...dots);
  }

  /** @param {number} ply of the main line */
  show(ply) {
    this.#cursor.style.left = `${this.#percent(ply)}%`;
  }

  /** @param {number} ply */
  #percent(ply) {
    return (100 * ply) / Math.max(1, this.#line.length - 1);
  }
}

/**
 * @param {Report | undefined} report
 * @param {(ply: number) => void} pick
 */
export function drawReport(report, pick) {
  reveal({ report });
  if (!report) return;
  setText("reviewer", `Reviewed by ${report.engine ?? "halftwist"}`);
  const rows = report.players.map(({ moves, accuracy, inaccuracies, mistakes, blunders }, side) => {
    const figures = [moves ? `${Math.round(accuracy)}%` : "–", inaccuracies, mistakes, blunders];
    return html("tr", {}, html("th", { scope: "row" }, side ? "Black" : "White"), ...figures.map((figure) => html("td", {}, String(figure))));
  });
  byId("accuracy").replaceChildren(...rows);
  const points = report.turningPoints.map(({ ply, move, remark }) => {
    const button = html("button", { type: "button" }, html("strong", {}, move), ` ${remark}`);
    button.addEventListener("click", () => pick(ply));
    return html("li", {}, button);
  });
  byId("turning-points").replaceChildren(...points);
}
