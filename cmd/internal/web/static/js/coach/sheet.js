// Draws a report.

import { hasBytes } from "../analysis/bytes.js";
import { byId, capitalise, html, reveal, setText, typed } from "../dom.js";
import { motifChart, tallyChart, trendChart } from "./charts.js";
import { keyOf } from "./store.js";
import { count, legible } from "./words.js";

/** @import { Motif, Recent, Row } from "./charts.js" */
/** @import { Card } from "./store.js" */

/** @typedef {{game: string, variant: string, fen: string, move: string, before: string, after: string, remark: string}} Slip */

/**
 * @typedef {object} Report
 * @property {string} player
 * @property {Row} total
 * @property {Slip[]} costliest
 * @property {string[]} lessons
 * @property {Row[]} colours
 * @property {Row[]} boards
 * @property {Row[]} phases
 * @property {Motif[]} motifs
 * @property {Row[]} openings
 * @property {Row[]} timeLeft
 * @property {Row[]} timeSpent
 * @property {Recent[]} recent
 * @property {{name: string, games: number}[]} players
 */

const mostOpenings = 12;

/** @param {Report} report */
export function drawReport(report) {
  const { total, lessons, openings } = report;
  const chooser = typed("player", HTMLSelectElement);
  // Replacing the options would close the list under a finger.
  if (document.activeElement !== chooser || chooser.length !== report.players.length) {
    chooser.replaceChildren(...report.players.map(({ name, games }) => html("option", { value: name }, `${legible(name)} (${count(games, "game")})`)));
  }
  chooser.selectedIndex = Math.max(0, report.players.findIndex(({ name }) => name === report.player));
  reveal({ "encoding-choice": report.players.some(({ name }) => hasBytes(name)) });
  setText("accuracy", total.moves ? `${Math.round(total.accuracy)}%` : "–");
  setText("totals", `${count(total.games, "game")} and ${count(total.moves, "move")}, with ${count(total.blunders, "blunder")}, ${count(total.mistakes, "mistake")} and ${count(total.inaccuracies, "inaccuracy", "inaccuracies")}.`);
  const none = total.few ? "Too few games to draw a lesson from: add more." : "Nothing stands out by more than chance would give.";
  byId("lessons-drawn").replaceChildren(...(lessons.length ? lessons : [none]).map((lesson) => html("li", {}, lesson)));

  /** @type {(title: string, rows: Row[]) => HTMLElement[]} */
  const tallies = (title, rows) => (rows.length ? [tallyChart(title, rows)] : []);
  byId("charts").replaceChildren(
    ...tallies("By phase", report.phases),
    ...(report.motifs.length ? [motifChart(report.motifs)] : []),
    ...tallies("By colour", report.colours),
    ...tallies("By board", report.boards.length > 1 ? report.boards : []),
    ...tallies("By time left on the clock", report.timeLeft),
    ...tallies("By time spent on the move", report.timeSpent),
    ...tallies(openings.length > mostOpenings ? `By opening: the commonest ${mostOpenings} of ${openings.length}` : "By opening", openings.slice(0, mostOpenings)),
    ...(report.recent.length > 2 ? [trendChart(report.recent)] : []),
  );
}

/**
 * Lists the costliest positions, with a button for each that is a puzzle.
 * @param {Slip[]} slips
 * @param {Card[]} cards
 * @param {(card: Card) => void} solve
 */
export function drawCostliest(slips, cards, solve) {
  const byKey = new Map(cards.map((card) => [keyOf(card), card]));
  const wanted = JSON.stringify(slips.map((slip) => [slip, legible(slip.game), byKey.has(keyOf(slip))]));
  const list = byId("costliest");
  if (list.dataset.drawn === wanted) return;
  list.dataset.drawn = wanted;
  const items = slips.map((slip) => {
    const actions = html("div", { class: "actions" }, html("a", { class: "button", href: `/analysis?${new URLSearchParams({ variant: slip.variant, fen: slip.fen })}` }, "Analyse"));
    const card = byKey.get(keyOf(slip));
    if (card) {
      const button = html("button", { class: "button solve", type: "button" }, "Solve");
      button.addEventListener("click", () => solve(card));
      actions.append(button);
    }
    // The reason may give the answer away.
    const why = html("details", {}, html("summary", {}, "Why"), `${capitalise(slip.remark)}.`);
    return html("li", {}, html("div", {}, html("strong", {}, slip.move), ` ${slip.before} to ${slip.after}`, html("small", {}, legible(slip.game))), actions, why);
  });
  list.replaceChildren(...items);
  reveal({ "costliest-card": slips.length });
}
