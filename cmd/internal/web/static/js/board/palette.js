// The tools for setting up. A piece among them can be chosen, or dragged to a square.

import { html } from "../dom.js";
import { squareUnder } from "./hands.js";
import { drawPiece, pieceName } from "./pieces.js";

/** @import { Board } from "./board.js" */

export class Palette {
  /** A piece's letter, "erase" or "move". */
  tool = "move";
  #board;
  #place;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {(piece: string, square: string) => void} place
   */
  constructor(root, board, place) {
    this.#board = board;
    this.#place = place;
    const { kinds } = board.geometry;
    const rows = [kinds.toUpperCase(), kinds].map((pieces) =>
      [...pieces].map((piece) => {
        const choice = this.#choice(piece, `Place a ${pieceName(piece)}`, drawPiece(piece));
        choice.addEventListener("pointerdown", (event) => event.button === 0 && this.#carry(piece, choice));
        return choice;
      }),
    );
    rows.push([this.#choice("move", "Move pieces", "Move"), this.#choice("erase", "Erase pieces", "Erase")]);
    root.append(...rows.map((row) => html("div", { class: "choices" }, ...row)));
  }

  /**
   * @param {string} tool
   * @param {string} label
   * @param {Node | string} face
   */
  #choice(tool, label, face) {
    const input = html("input", { type: "radio", name: "tool", value: tool, "aria-label": label });
    input.checked = tool === this.tool;
    input.addEventListener("change", () => (this.tool = tool));
    return html("label", { title: label }, input, html("span", {}, face));
  }

  /**
   * Follows the pointer until it is let go.
   * @param {string} piece
   * @param {HTMLElement} choice
   */
  #carry(piece, choice) {
    const board = this.#board;
    const ghost = html("div", { class: "ghost", "data-label": "" }, drawPiece(piece));
    ghost.style.width = `${board.cell(board.geometry.square(0, 0)).offsetWidth}px`;
    const drag = new AbortController();
    const { signal } = drag;
    signal.addEventListener("abort", () => {
      ghost.remove();
      board.mark("hover", []);
    });
    window.addEventListener("pointermove", (event) => {
      if (!choice.contains(document.elementFromPoint(event.clientX, event.clientY))) document.body.append(ghost);
      const over = squareUnder(event);
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      ghost.dataset.label = over && board.geometry.panelled ? board.geometry.label(over) : "";
      board.mark("hover", [over]);
    }, { signal });
    window.addEventListener("pointerup", (event) => {
      drag.abort();
      const square = squareUnder(event);
      if (square) this.#place(piece, square);
    }, { signal });
    window.addEventListener("pointercancel", () => drag.abort(), { signal });
  }
}
