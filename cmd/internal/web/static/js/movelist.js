// The numbered list of moves, and moves put into words.

import { kindName, moveNumberOf, turnOf } from "./board/pieces.js";
import { capitalise, html } from "./dom.js";

/** @import { Ply } from "./api.js" */

export class MoveList {
  /** @type {Ply[]} */
  #plies = [];
  /** @type {HTMLElement[]} the button of each ply; the start has none */
  #buttons = [];
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(ply: number) => void} pick
   */
  constructor(root, pick) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.ply) pick(Number(target.dataset.ply));
    });
  }

  /**
   * @param {Ply[]} plies
   * @param {number} current
   */
  show(plies, current) {
    // A game can run to thousands of moves, so one that has only grown is added to.
    if (!this.#plies.every((ply, i) => ply.fen === plies[i]?.fen)) {
      this.#root.replaceChildren();
      this.#buttons = [];
    }
    this.#plies = plies;
    for (let i = Math.max(this.#buttons.length, 1); i < plies.length; i++) this.#add(i);

    const before = this.#root.querySelector("[aria-current]");
    const button = this.#buttons[current];
    if (before === button) return;
    before?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "step");
    this.#root.scrollTo((button?.offsetLeft ?? 0) - this.#root.clientWidth / 2, (button?.offsetTop ?? 0) - this.#root.clientHeight / 2);
  }

  /** @param {number} i */
  #add(i) {
    const { fen } = this.#plies[i - 1];
    const black = turnOf(fen) === "black";
    if (!black || i === 1) {
      const number = html("span", { class: "number" }, String(moveNumberOf(fen)));
      this.#root.append(html("li", {}, number, ...(black ? [html("span", { class: "gap" }, "…")] : [])));
    }
    this.#buttons[i] = html("button", { type: "button", tabindex: -1, "data-ply": i }, this.#plies[i].san ?? "");
    this.#root.lastElementChild?.append(this.#buttons[i]);
  }
}

/**
 * Numbers the moves that follow a position: "12… Nf6 13. e5".
 * @param {string} fen
 * @param {Ply[]} line
 */
export function numbered(fen, line) {
  const first = 2 * moveNumberOf(fen) + (turnOf(fen) === "black" ? 1 : 0);
  return line.map(({ san }, i) => ((first + i) % 2 === 0 ? `${(first + i) >> 1}.\u00a0` : i === 0 ? `${first >> 1}…\u00a0` : "") + san).join(" ");
}

/**
 * Says a move for a screen reader: "White: knight g1 to f3, check".
 * @param {Ply} ply
 */
export function spoken({ fen, san = "", from, to, check }) {
  if (!san) return "Starting position";
  const piece = kindName(/^[KQRBN]/.test(san) ? san[0] : "p");
  const promotion = /=(.)/.exec(san);
  const move = san.startsWith("O-O")
    ? `castles ${san.startsWith("O-O-O") ? "queenside" : "kingside"}`
    : `${piece} ${from} ${san.includes("x") ? "takes" : "to"} ${to}${promotion ? `, promotes to ${kindName(promotion[1])}` : ""}`;
  return `${capitalise(turnOf(fen) === "white" ? "black" : "white")}: ${move}${check ? ", check" : ""}`;
}
