// The evaluation bar and the best lines, which deepen while the page is in sight.

import { movesOf, Refusal } from "./api.js";
import { byId, explain, html, reveal, typed } from "./dom.js";
import { numbered } from "./movelist.js";
import { listen } from "./stream.js";

/** @import { Analysis } from "./api.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Settings
 * @property {number} [nodes] the most thought for a position; without it there is no end
 * @property {() => number} [lines] how many to show
 * @property {() => string | undefined} [engine] names the one to ask, or none
 * @property {boolean} [second] whether this is the second opinion, which leaves the bar and the arrow to the first
 * @property {(move: string) => void} [play] is given the first move of a line that was pressed
 */

const retryAfter = 3000;

export class Evaluation {
  #running = new AbortController();
  #switch = typed("evaluate", HTMLInputElement);
  /** The question being answered, so that it is not asked twice. */
  #subject = "";
  /** Says why the last try at that question failed, until there is another question. */
  #trouble = html("p", { class: "error", role: "alert" });
  #table;
  #settings;
  #panel;
  #score;
  #depth;
  #rows;

  /**
   * @param {Table} table
   * @param {Settings} settings
   */
  constructor(table, settings) {
    this.#table = table;
    this.#settings = settings;
    const prefix = settings.second ? "second-" : "";
    this.#score = byId(`${prefix}score`);
    this.#depth = byId(`${prefix}depth`);
    this.#rows = byId(`${prefix}best-line`);
    this.#panel = byId(settings.second ? "second-opinion" : "engine");
    this.#trouble.style.gridColumn = "1 / -1";
    this.#switch.addEventListener("change", () => this.refresh());
    document.addEventListener("visibilitychange", () => table.plies.length && this.refresh());
    this.#rows.addEventListener("click", ({ target }) => {
      const move = target instanceof Element && target.closest("[data-move]")?.getAttribute("data-move");
      if (move) settings.play?.(move);
    });
    reveal({ engine: true });
  }

  /** Evaluates the position on the table, and abandons the one before. */
  async refresh() {
    const table = this.#table;
    const { nodes, second, lines = () => 1, engine = () => "" } = this.#settings;
    const question = { ...movesOf(table.variant, table.plies.slice(0, table.ply + 1)), nodes, lines: lines(), engine: engine() };
    const subject = this.#switch.checked && !document.hidden && question.engine !== undefined ? JSON.stringify(question) : "";
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    reveal({ gauge: this.#switch.checked });
    if (!second) table.board.arrow("advice", undefined);
    // The old score stays for the moment, so that it does not blink at every move.
    this.#depth.textContent = this.#rows.textContent = "";
    this.#trouble.remove();
    this.#panel.classList.add("provisional");
    byId("record").style.setProperty("--lines", String(question.lines));
    if (subject) await this.#follow(table.plies[table.ply].fen, question, signal);
    else this.#score.textContent = "";
  }

  /**
   * @param {string} fen
   * @param {object} question
   * @param {AbortSignal} signal
   */
  async #follow(fen, question, signal) {
    for (let wait = retryAfter; !signal.aborted; ) {
      let unreachable = false;
      try {
        for await (const opinion of listen("study/analysis", question, signal)) {
          if (this.#trouble.dataset.passing) this.#trouble.remove();
          this.#show(fen, opinion);
        }
        return;
      } catch (error) {
        if (signal.aborted) return;
        unreachable = error instanceof Refusal && !error.status;
        this.#score.textContent = this.#depth.textContent = this.#rows.textContent = "";
        this.#trouble.textContent = explain(error);
        this.#trouble.dataset.passing = unreachable ? "yes" : "";
        this.#panel.append(this.#trouble);
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
      // An engine that keeps failing is started ever more seldom.
      if (!unreachable) wait *= 2;
    }
  }

  /**
   * @param {string} fen
   * @param {{lines: Analysis[], provisional: boolean}} opinion
   */
  #show(fen, { lines, provisional }) {
    const { score, depth, expected, line } = lines[0];
    this.#panel.classList.toggle("provisional", provisional);
    this.#score.textContent = provisional ? `≈${score}` : score;
    this.#depth.textContent = !line.length ? "Game over" : `Depth ${depth}`;
    // The rows stay while their text changes, so that a press on one is not lost.
    lines.forEach((one, i) => {
      const row = this.#rows.children[i] ?? this.#rows.appendChild(html("span"));
      row.setAttribute("data-move", one.line[0]?.uci ?? "");
      row.textContent = [lines.length > 1 && one.score, one.dtz && `DTZ\u00a0${one.dtz}`, numbered(fen, one.line)].filter(Boolean).join("\u2002");
      row.setAttribute("title", row.textContent);
    });
    if (this.#settings.second) return;
    const gauge = byId("gauge");
    gauge.style.setProperty("--share", String(expected));
    gauge.setAttribute("aria-valuenow", String(Math.round(100 * expected)));
    this.#table.board.arrow("advice", line[0]);
  }
}
