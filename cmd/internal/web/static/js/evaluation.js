// The evaluation bar and the best lines, which deepen while the page is in sight.

import { movesOf } from "./api.js";
import { byId, explain, html, reveal, setText, typed } from "./dom.js";
import { numbered } from "./movelist.js";
import { listen } from "./stream.js";

/** @import { Analysis } from "./api.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Settings
 * @property {number} [nodes] the most thought for a position; without it there is no end
 * @property {() => number} [lines] how many to show
 * @property {(move: string) => void} [play] is given the first move of a line that was pressed
 */

const retryAfter = 3000;

export class Evaluation {
  #running = new AbortController();
  #switch = typed("evaluate", HTMLInputElement);
  /** The question being answered, so that it is not asked twice. */
  #subject = "";
  #table;
  #settings;

  /**
   * @param {Table} table
   * @param {Settings} settings
   */
  constructor(table, settings) {
    this.#table = table;
    this.#settings = settings;
    this.#switch.addEventListener("change", () => this.refresh());
    document.addEventListener("visibilitychange", () => table.plies.length && this.refresh());
    byId("best-line").addEventListener("click", ({ target }) => {
      const move = target instanceof Element && target.closest("[data-move]")?.getAttribute("data-move");
      if (move) settings.play?.(move);
    });
    reveal({ engine: true });
  }

  /** Evaluates the position on the table, and abandons the one before. */
  async refresh() {
    const table = this.#table;
    const { fen } = table.plies[table.ply];
    const { nodes, lines = () => 1 } = this.#settings;
    const question = { ...movesOf(table.variant, table.plies.slice(0, table.ply + 1)), nodes, lines: lines() };
    const subject = this.#switch.checked && !document.hidden ? JSON.stringify(question) : "";
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    reveal({ gauge: this.#switch.checked });
    table.board.arrow("advice", undefined);
    // The old score stays for the moment, so that it does not blink at every move.
    for (const id of ["depth", "best-line"]) setText(id, "");
    byId("engine").classList.add("provisional");
    byId("record").style.setProperty("--lines", String(question.lines));
    if (!subject) return setText("score", "");

    try {
      for await (const opinion of listen("study/analysis", question, signal)) this.#show(fen, opinion);
    } catch (error) {
      if (signal.aborted) return;
      this.#subject = "failed";
      setText("score", "");
      setText("best-line", explain(error));
      setTimeout(() => signal.aborted || this.refresh(), retryAfter);
    }
  }

  /**
   * @param {string} fen
   * @param {{lines: Analysis[], provisional: boolean}} opinion
   */
  #show(fen, { lines, provisional }) {
    const { score, depth, expected, line } = lines[0];
    const gauge = byId("gauge");
    gauge.style.setProperty("--share", String(expected));
    gauge.setAttribute("aria-valuenow", String(Math.round(100 * expected)));
    byId("engine").classList.toggle("provisional", provisional);
    setText("score", provisional ? `≈${score}` : score);
    setText("depth", !line.length ? "Game over" : provisional ? `Early, depth ${depth}` : `Depth ${depth}`);
    // The rows stay while their text changes, so that a press on one is not lost.
    const rows = byId("best-line");
    lines.forEach((one, i) => {
      const row = rows.children[i] ?? rows.appendChild(html("span"));
      row.setAttribute("data-move", one.line[0]?.uci ?? "");
      row.textContent = (lines.length > 1 ? `${one.score}\u2003` : "") + numbered(fen, one.line);
    });
    this.#table.board.arrow("advice", line[0]);
  }
}
