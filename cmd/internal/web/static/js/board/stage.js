// The page's board, and for Möbius Chess the picture of the strip beside it.

import { byId, onClick, setText, typed } from "../dom.js";
import { recall, remember } from "../memory.js";
import { Board } from "./board.js";
import { Geometry } from "./geometry.js";
import { Strip } from "./strip.js";

/** @import { Variant } from "../api.js" */

export class Stage {
  /** @type {Strip | undefined} */
  #strip;
  #main = byId("main");

  /** @param {Variant} variant */
  constructor(variant) {
    this.board = new Board(byId("board"), new Geometry(variant));
    this.#dress(variant);
    this.#unfold(Boolean(recall("sessionStorage", "unfolded")));
    onClick("unfold", () => {
      this.#unfold(!this.#main.classList.contains("unfolded"));
      // Once the rows have settled, return to where the play is.
      setTimeout(() => (this.#main.querySelector(".last[data-piece]") ?? this.#main.querySelector("[data-piece]"))?.scrollIntoView({ block: "nearest" }), 300);
    });
    this.#main.hidden = false;
  }

  /** @param {Variant} variant */
  change(variant) {
    this.board.reshape(new Geometry(variant));
    this.#dress(variant);
  }

  /**
   * Shows the board's pieces on the strip, and a move that may be out of sight.
   * @param {{from?: string, to?: string}} [move]
   */
  follow({ from, to } = {}) {
    if (!this.board.geometry.panelled) return;
    this.#strip?.show(this.board.pieces, [from, to]);
    if (to && this.#main.classList.contains("unfolded")) this.board.cell(to).scrollIntoView({ block: "nearest" });
  }

  /** @param {Variant} variant */
  #dress(variant) {
    const { geometry } = this.board;
    this.#main.classList.toggle("on-strip", geometry.panelled);
    this.#main.classList.toggle("on-plain", !geometry.panelled);
    this.#main.classList.toggle("on-twisted", geometry.twisted);
    if (geometry.twisted) this.#strip ??= new Strip(typed("strip", HTMLCanvasElement), geometry);
    setText("title", variant.title);
  }

  /** @param {boolean} unfolded */
  #unfold(unfolded) {
    this.#main.classList.toggle("unfolded", unfolded);
    byId("unfold").setAttribute("aria-pressed", String(unfolded));
    remember("sessionStorage", "unfolded", unfolded);
  }
}
