// The guided start on the strip. Its steps are written in the page: each has its
// pieces, the move to find, and what to say before and after.

import { Lesson, variantNamed } from "../board/lesson.js";
import { Strip } from "../board/strip.js";
import { attempt, byId, giveUp, onClick, reveal, setText, typed } from "../dom.js";

/** @import { Ply, Variant } from "../api.js" */

const steps = [...byId("steps").querySelectorAll("li")];

class Guide {
  #step = 0;
  /** The last wrong move at this step. */
  #missed = "";
  #lesson;
  #strip;

  /** @param {Variant} variant */
  constructor(variant) {
    byId("main").hidden = false;
    this.#lesson = new Lesson(byId("lesson"), variant, (ply) => this.#shown(ply));
    this.#strip = new Strip(typed("strip", HTMLCanvasElement), this.#lesson.board.geometry);
    onClick("hint", () => this.#hint());
    onClick("back", () => this.open(this.#step - 1));
    onClick("onward", () => this.open(this.#step + 1));
  }

  /** @param {number} step from 0 */
  open(step) {
    [this.#step, this.#missed] = [Math.max(0, Math.min(step, steps.length - 1)), ""];
    history.replaceState(null, "", `#${this.#step + 1}`);
    this.#lesson.freeze();
    return this.#setUp();
  }

  #setUp() {
    return this.#lesson.setUp(steps[this.#step].dataset.pieces);
  }

  get #wanted() {
    const [from, to] = (steps[this.#step].dataset.move ?? "").split(" ");
    return { from, to };
  }

  #hint() {
    this.#lesson.board.arrow("advice", this.#wanted);
  }

  /** @param {Ply} ply */
  #shown(ply) {
    const { board } = this.#lesson;
    const { from, to } = this.#wanted;
    const solved = ply.from === from && ply.to === to;
    this.#strip.show(board.pieces, [ply.from, ply.to]);
    if (ply.to) this.#lesson.freeze();
    if (ply.to && !solved) {
      this.#missed = board.geometry.label(ply.to);
      return void attempt(() => this.#setUp());
    }
    const last = this.#step === steps.length - 1;
    const part = (/** @type {string} */ selector) => steps[this.#step].querySelector(selector)?.textContent ?? "";
    const again = `You went to ${this.#missed}. Try again: move from ${board.geometry.label(from)} to ${board.geometry.label(to)}, along the arrow.`;
    setText("topic", part("h2"));
    setText("progress", `${this.#step + 1} of ${steps.length}`);
    setText("words", solved ? part(".done") : this.#missed ? again : part(".task"));
    setText("onward", solved ? "Next" : "Skip");
    reveal({ hint: !solved, onward: !last, play: last });
    typed("back", HTMLButtonElement).disabled = this.#step === 0;
    for (const id of ["onward", "play"]) byId(id).classList.toggle("primary", solved);
    if (this.#missed && !solved) this.#hint();
  }
}

variantNamed("mobius").then((variant) => new Guide(variant).open((parseInt(location.hash.slice(1)) || 1) - 1)).catch(giveUp);
