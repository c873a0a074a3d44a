// The report's charts. Each is a table or has its figures as text, for a screen reader.

import { capitalise, html, svg } from "../dom.js";
import { count, legible } from "./words.js";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} games
 * @property {number} moves
 * @property {number} accuracy
 * @property {number} inaccuracies
 * @property {number} mistakes
 * @property {number} blunders
 * @property {number} [points]
 * @property {number} [finished]
 * @property {boolean} few whether there are too few games or moves to judge by
 */

/** @typedef {{theme: string, allowed: number, missed: number, games: number}} Motif */
/** @typedef {{game: string, accuracy: number}} Recent */

/**
 * Draws parts end to end.
 * @param {Record<string, number>} parts each one's share of the width, by its class
 */
function bar(parts) {
  const drawn = Object.entries(parts).map(([name, share]) => {
    const part = html("span", { class: name });
    part.style.width = `${100 * share}%`;
    return part;
  });
  return html("div", { class: "bar", "aria-hidden": "true" }, ...drawn);
}

/**
 * @param {string} title
 * @param {(string | Node)[]} headings
 * @param {HTMLElement[]} rows
 */
function chart(title, headings, rows) {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("section", { class: "card chart" }, html("h2", {}, title), html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)));
}

/** @type {(name: string, text: string) => HTMLElement} */
const key = (name, text) => html("span", { class: `key ${name}`, title: capitalise(name) }, text);

/** @param {number[]} figures */
const cells = (figures) => figures.map((figure) => html("td", {}, figure.toLocaleString("en")));

/**
 * Shows how often each kind of move went wrong. A bar's length is the bad moves in 100.
 * @param {string} title
 * @param {Row[]} rows
 */
export function tallyChart(title, rows) {
  const rate = (/** @type {Row} */ row) => (row.inaccuracies + row.mistakes + row.blunders) / row.moves;
  // A row of a few moves may be off the scale, and must not flatten the rest.
  const widest = Math.max(0.25, ...rows.filter((row) => !row.few).map(rate));
  const lines = rows.map((row) => {
    const scale = row.moves * Math.max(widest, rate(row));
    const score = row.finished ? [`scored ${Math.round((100 * (row.points ?? 0)) / row.finished)}%`] : [];
    const facts = [count(row.games, "game"), count(row.moves, "move"), ...score, ...(row.few ? ["too few to judge by"] : [])];
    const drawn = bar({ blunders: row.blunders / scale, mistakes: row.mistakes / scale, inaccuracies: row.inaccuracies / scale });
    const name = html("th", { scope: "row" }, capitalise(row.name), drawn, html("small", {}, facts.join(" · ")));
    return html("tr", row.few ? { class: "few" } : {}, name, html("td", {}, `${Math.round(row.accuracy)}%`), ...cells([row.blunders, row.mistakes, row.inaccuracies]));
  });
  return chart(title, ["Share of moves marked", "Accuracy", key("blunders", "??"), key("mistakes", "?"), key("inaccuracies", "?!")], lines);
}

/** @param {Motif[]} motifs */
export function motifChart(motifs) {
  const widest = Math.max(5, ...motifs.map(({ allowed, missed }) => allowed + missed));
  const lines = motifs.map(({ theme, allowed, missed, games }) => {
    const name = html("th", { scope: "row" }, capitalise(theme), bar({ allowed: allowed / widest, missed: missed / widest }), html("small", {}, `in ${count(games, "game")}`));
    return html("tr", {}, name, ...cells([allowed, missed]));
  });
  return chart("By motif", ["Mistakes and blunders", key("allowed", "Allowed"), key("missed", "Missed")], lines);
}

/** @param {Recent[]} games the oldest first */
export function trendChart(games) {
  const [width, height, left, margin] = [340, 130, 30, 8];
  const x = (/** @type {number} */ i) => left + margin + ((width - left - 2 * margin) * i) / (games.length - 1);
  const y = (/** @type {number} */ accuracy) => margin + (height - 2 * margin) * (1 - accuracy / 100);
  const grid = [0, 50, 100].flatMap((level) => [svg("line", { x1: left, x2: width, y1: y(level), y2: y(level) }), svg("text", { x: left - 3, y: y(level) + 3 }, `${level}%`)]);
  const dots = games.map(({ game, accuracy }, i) => svg("circle", { cx: x(i), cy: y(accuracy), r: 2.5 }, svg("title", {}, `${legible(game)}: ${Math.round(accuracy)}%`)));
  const line = svg("polyline", { points: games.map(({ accuracy }, i) => `${x(i)},${y(accuracy)}`).join(" ") });
  const label = `Accuracy, from the oldest game: ${games.map(({ accuracy }) => Math.round(accuracy)).join(", ")}`;
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, ...grid, line, ...dots);
  return html("section", { class: "card chart trend" }, html("h2", {}, `Accuracy in the last ${games.length} games`), drawing);
}
