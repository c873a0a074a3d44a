// The evaluation bar and the best line.

import { ask, movesOf } from "./api.js";
import { byId, explain, reveal, setText, typed } from "./dom.js";
import { numbered } from "./movelist.js";

/** @import { Analysis } from "./api.js" */
/** @import { Table } from "./table.js" */

export class Evaluation {
  #running = new AbortController();
  #switch = typed("evaluate", HTMLInputElement);
  /** The position being shown, so that it is not searched twice. */
  #subject = "";
  #table;
  #efforts;

  /**
   * @param {Table} table
   * @param {number} efforts how many ever deeper searches each position gets
   */
  constructor(table, efforts) {
    this.#table = table;
    this.#efforts = efforts;
    this.#switch.addEventListener("change", () => this.refresh());
    reveal({ engine: true });
  }

  /** Evaluates the position on the table, and abandons the one before. */
  async refresh() {
    const table = this.#table;
    const { fen } = table.plies[table.ply];
    const subject = this.#switch.checked ? fen : "";
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    reveal({ gauge: subject });
    table.board.arrow("advice", undefined);
    // The old score stays for the moment, so that it does not blink at every move.
    for (const id of ["depth", "best-line"]) setText(id, "");
    if (!subject) return setText("score", "");

    const moves = movesOf(table.variant, table.plies.slice(0, table.ply + 1));
    try {
      for (let effort = 1; effort <= this.#efforts; effort++) {
        /** @type {Analysis} */
        const analysis = await ask("analysis", { body: { ...moves, effort }, signal });
        signal.throwIfAborted();
        this.#show(fen, analysis);
        if (!analysis.line.length) break;
      }
    } catch (error) {
      if (signal.aborted) return;
      this.#subject = "failed"; // so that the next refresh tries again
      setText("score", "");
      setText("best-line", explain(error));
    }
  }

  /**
   * @param {string} fen
   * @param {Analysis} analysis
   */
  #show(fen, { score, depth, expected, line }) {
    const gauge = byId("gauge");
    gauge.style.setProperty("--share", String(expected));
    gauge.setAttribute("aria-valuenow", String(Math.round(100 * expected)));
    setText("score", score);
    setText("depth", line.length ? `Depth ${depth}` : "Game over");
    setText("best-line", numbered(fen, line));
    this.#table.board.arrow("advice", line[0]);
  }
}
