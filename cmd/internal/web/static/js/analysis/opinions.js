// The engines' opinions of the position on view: one, or two side by side.

import { byId, reveal, typed } from "../dom.js";
import { Evaluation } from "../evaluation.js";
import { recall, remember } from "../memory.js";

/** @import { Table } from "../table.js" */

export class Opinions {
  #first = typed("first-engine", HTMLSelectElement);
  #second = typed("second-engine", HTMLSelectElement);
  #evaluations;
  #table;

  /**
   * @param {Table} table
   * @param {(move: string) => void} play
   */
  constructor(table, play) {
    this.#table = table;
    const count = typed("lines", HTMLSelectElement);
    const panel = byId("opinions");
    byId("engine").before(panel);
    byId("second-opinion").before(byId("engine"));
    // With a choice of engines, the controls have a row of their own.
    if (this.#first.length > 1) byId("choice").append(/** @type {Element} */ (byId("evaluate").parentElement), this.#first, this.#second, count);
    else byId("depth").after(count);
    reveal({ choice: this.#first.length > 1 });

    const shared = { lines: () => Number(count.value), play };
    this.#evaluations = [
      new Evaluation(table, { ...shared, engine: () => this.engine }),
      new Evaluation(table, { ...shared, engine: () => this.#second.value || undefined, second: true }),
    ];
    count.value = recall("localStorage", "lines") ?? "1";
    count.addEventListener("change", () => (remember("localStorage", "lines", count.value), this.refresh()));
    for (const list of [this.#first, this.#second]) {
      list.addEventListener("change", () => (remember("localStorage", `${list.id}.${table.variant.name}`, list.value), this.refresh()));
    }
  }

  /** The name of the first engine, which also reviews. */
  get engine() {
    return this.#first.value;
  }

  refresh() {
    const board = this.#table.variant.name;
    for (const list of [this.#first, this.#second]) {
      const options = [...list.options];
      for (const option of options) option.disabled = option.dataset.variants?.split(" ").includes(board) === false;
      const wanted = recall("localStorage", `${list.id}.${board}`) ?? list.value;
      list.selectedIndex = Math.max(0, options.findIndex(({ value, disabled }) => value === wanted && !disabled));
    }
    reveal({ "second-opinion": this.#second.value });
    for (const evaluation of this.#evaluations) evaluation.refresh();
  }
}
