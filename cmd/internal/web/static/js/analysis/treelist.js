// The move list of a tree: the main line in columns, broken by comments and variations.

import { moveNumberOf, turnOf } from "../board/pieces.js";
import { html } from "../dom.js";
import { readable } from "./bytes.js";
import { commandIn, prose, unmarked } from "./comment.js";
import { faultOf } from "./tree.js";

/** @import { Ply } from "../api.js" */
/** @import { Move, Tree } from "./tree.js" */

/** Variations nested deeper than this are not indented further. */
const deepestIndent = 8;

export class TreeList {
  /** @type {Map<Ply, HTMLElement>} */
  #buttons = new Map();
  /** @type {WeakMap<Element, Move>} */
  #moves = new WeakMap();
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(move: Move) => void} pick
   */
  constructor(root, pick) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      const move = target instanceof Element && this.#moves.get(target.closest(".ply") ?? target);
      if (move) pick(move);
    });
  }

  /**
   * @param {Tree} tree
   * @param {string} encoding
   */
  draw(tree, encoding) {
    /** @type {(comment?: string, note?: string) => HTMLElement[]} */
    const comments = (comment = "", note) => {
      const text = prose(readable(comment, encoding), note);
      return text ? [html("span", { class: "comment" }, `${text} `)] : [];
    };
    /** @type {(notes?: string) => HTMLElement[]} */
    const margin = (notes = "") => (notes ? [html("p", { class: "comment margin" }, unmarked(readable(notes, encoding)))] : []);
    /** @type {(move: Move) => HTMLElement[]} */
    const remarks = (move) => [...wordMarks(move), ...comments(move.comment, move.note), ...margin(move.escapes)];
    this.#buttons.clear();
    const rows = document.createDocumentFragment();
    /** @type {{box: HTMLElement, first: Move, depth: number}[]} */
    const pending = [];
    /** @type {HTMLElement | undefined} the row that waits for Black's move */
    let open;
    /** @type {(notes: HTMLElement[]) => void} */
    const interrupt = (notes) => {
      if (!notes.length) return;
      rows.append(html("li", { class: "notes" }, ...notes));
      open = undefined;
    };
    interrupt(margin(tree.facts.preface));
    tree.mainLine.forEach((move, ply) => {
      if (move.parent) {
        interrupt(comments(move.before));
        const black = turnOf(move.parent.fen) === "black";
        if (!black || !open) {
          open = html("li", {}, html("span", { class: "number" }, String(moveNumberOf(move.parent.fen))));
          if (black) open.append(html("span", { class: "gap" }, "…"));
          rows.append(open);
        }
        open.append(this.#ply(move, { "data-ply": ply }));
      }
      const boxes = (move.parent?.replies.slice(1) ?? []).map((first) => ({ box: html("div", { class: "variation" }), first, depth: 1 }));
      pending.push(...boxes);
      interrupt([...remarks(move), ...boxes.flatMap(({ box, first }) => [box, ...comments(first.after)]), ...comments(move.after)]);
    });
    interrupt(margin(tree.facts.epilogue));
    // A queue, not recursion: variations can be nested thousands deep.
    for (const { box, first, depth } of pending) {
      for (let move = first, numbered = true; move?.parent; move = move.replies[0]) {
        const { fen, replies } = move.parent;
        const white = turnOf(fen) === "white";
        box.append(...comments(move.before));
        box.append(this.#ply(move, {}, white || numbered ? `${moveNumberOf(fen)}${white ? "." : "…"}` : ""), " ", ...remarks(move), ...comments(move === first ? "" : move.after));
        const others = move === first ? [] : replies.slice(1);
        for (const other of others) {
          const inner = html("div", { class: "variation" });
          if (depth < deepestIndent) box.append(inner, ...comments(other.after));
          else box.after(inner, ...comments(other.after));
          pending.push({ box: inner, first: other, depth: depth + 1 });
        }
        numbered = others.length > 0 || remarks(move).length > 0;
      }
    }
    this.#root.replaceChildren(rows);
  }

  /**
   * Marks the move on view.
   * @param {Ply[]} plies
   * @param {number} current
   */
  show(plies, current) {
    const [before, button] = [this.#root.querySelector("[aria-current]"), this.#buttons.get(plies[current])];
    if (before === button) return;
    before?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "step");
    this.#root.scrollTo(0, (button?.offsetTop ?? 0) - this.#root.clientHeight / 3);
  }

  /**
   * @param {Move} move
   * @param {Record<string, number>} attributes
   * @param {string} [number]
   */
  #ply(move, attributes, number = "") {
    // The marks that judge a move stand against it, and the others apart.
    const signs = (move.signs ?? []).filter(Boolean).map((sign) => (/^[!?]/.test(sign) ? sign : ` ${sign}`)).join("");
    const button = html("button", { type: "button", tabindex: -1, class: faultOf(move), title: move.meanings?.join("; ") ?? "", ...attributes }, (move.san ?? "") + signs);
    const facts = [commandIn(move, "eval").split(",")[0] || move.score || "", commandIn(move, "clk")].filter((fact) => fact && fact !== "#0");
    const ply = html("span", { class: "ply" }, number, button, html("small", { title: move.note ?? "" }, ...facts.map((fact) => html("span", {}, fact))));
    this.#buttons.set(move, button);
    this.#moves.set(ply, move);
    return ply;
  }
}

/**
 * Spells out the marks that have no symbol.
 * @param {Move} move
 */
function wordMarks({ signs = [], meanings = [] }) {
  return meanings.filter((words, i) => words && !signs[i]).map((words) => html("em", { class: "comment" }, `${words}. `));
}
