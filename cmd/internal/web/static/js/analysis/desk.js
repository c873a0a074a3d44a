// One game on the table, to step through, add to and have reviewed.

import { ask, movesOf } from "../api.js";
import { turnOf } from "../board/pieces.js";
import { attempt, byId, explain, notify, onClick, reveal, setText, typed } from "../dom.js";
import { Evaluation } from "../evaluation.js";
import { listen } from "../stream.js";
import { Table } from "../table.js";
import { drawBook, suspendBook } from "./book.js";
import { drawReport, Graph } from "./graph.js";
import { cut, forksAbove, lineThrough, lineTo, pathTo, promote, prose, rank, setProse, Tree } from "./tree.js";
import { TreeList } from "./treelist.js";
import { forServer } from "./work.js";

/** @import { Line } from "../api.js" */
/** @import { Move } from "./tree.js" */
/** @import { Draft } from "./work.js" */

/**
 * @typedef {object} Keeper
 * @property {(draft: Draft) => void} changed
 * @property {(path: number[]) => void} moved is told the way to the move on view
 */

export class Desk {
  #list = new TreeList(byId("moves"), (move) => this.#go(move));
  #graph = new Graph((move) => this.#go(move));
  #comment = typed("comment", HTMLTextAreaElement);
  #refereeing = new AbortController();
  /** @type {AbortController | undefined} */
  #reviewing;
  /** @type {(() => void) | undefined} puts back the last deletion */
  #restore;
  /** @type {Move | undefined} the move that the controls are set for */
  #shown;
  #draft;
  #tree;
  #keeper;
  #table;
  #evaluation;

  /**
   * @param {Draft} draft the first game that will be opened
   * @param {Keeper} keeper
   */
  constructor(draft, keeper) {
    this.#draft = draft;
    this.#tree = new Tree(draft.tree);
    this.#keeper = keeper;
    this.#table = new Table(draft.tree.variant, { play: (move) => this.#play(move), viewed: () => this.#viewed() }, this.#list);
    const lines = typed("lines", HTMLSelectElement);
    this.#evaluation = new Evaluation(this.#table, { lines: () => Number(lines.value), play: (move) => attempt(() => this.#play(move)) });
    lines.addEventListener("change", () => this.#evaluation.refresh());

    onClick("back", () => this.#go(this.#leftAt));
    onClick("promote", () => this.#edit((move) => (promote(move), move)));
    onClick("delete", () => this.#delete());
    onClick("restore", () => this.#restore?.());
    onClick("review", () => (this.#reviewing ? this.#reviewing.abort() : this.review()));
    this.#comment.addEventListener("input", () => this.#edit((move) => (setProse(move, this.#comment.value), move)));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  get variant() {
    return this.#table.variant;
  }

  /**
   * @param {Draft} draft
   * @param {number[]} path
   */
  open(draft, path) {
    this.#reviewing?.abort();
    this.#draft = draft;
    this.#tree = new Tree(draft.tree);
    this.#restore = undefined;
    const { variant, white, black } = draft.tree;
    this.#table.change(variant);
    this.#table.seat({ white: white.replace(/^\?$/, "") || "White", black: black.replace(/^\?$/, "") || "Black" });
    this.#draw(this.#tree.find(path));
  }

  async review() {
    if (!this.#tree.root.replies.length) throw new Error("load a game or play some moves first");
    const { signal } = (this.#reviewing = new AbortController());
    this.#showReviewing(0);
    try {
      for await (const { progress, tree, report } of listen("study/review", forServer(this.#tree.flatten()), signal)) {
        this.#showReviewing(progress);
        if (!tree) continue;
        const draft = { index: this.#draft.index, tree, report };
        this.#keeper.changed(draft);
        return this.open(draft, pathTo(this.#move));
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (this.#reviewing?.signal === signal) {
        this.#reviewing = undefined;
        this.#showReviewing(0);
      }
    }
  }

  /** @param {number} progress */
  #showReviewing(progress) {
    setText("review", this.#reviewing ? "Stop the review" : "Review the game");
    typed("progress", HTMLProgressElement).value = progress;
    reveal({ progress: this.#reviewing });
    this.#comment.readOnly = Boolean(this.#reviewing);
  }

  get #move() {
    return /** @type {Move} */ (this.#table.plies[this.#table.ply]);
  }

  /** The last move of the game itself on the way to the move on view. */
  get #leftAt() {
    return forksAbove(this.#move)[0]?.parent ?? this.#move;
  }

  /** @param {Move} move */
  #go(move) {
    this.#table.show(lineThrough(move), lineTo(move).length - 1);
  }

  /** @param {Move} move to view */
  #draw(move) {
    const line = this.#tree.mainLine;
    this.#list.draw(this.#tree);
    this.#graph.draw(line);
    drawReport(this.#draft.report, (ply) => this.#go(line[ply]));
    this.#go(move);
  }

  /** @param {(move: Move) => Move} change is given the move on view, and returns the next to view */
  #edit(change) {
    if (this.#reviewing) throw new Error("the game is being reviewed: wait for that, or stop it");
    const before = this.#tree.mainLine;
    this.#restore = undefined;
    const next = change(this.#move);
    // A review's figures are those of the moves that it saw.
    const after = this.#tree.mainLine;
    const report = before.every((move, ply) => move === after[ply]) ? this.#draft.report : undefined;
    this.#draft = { index: this.#draft.index, tree: this.#tree.flatten(), report };
    this.#keeper.changed(this.#draft);
    this.#draw(next);
  }

  #delete() {
    this.#edit((move) => {
      const putBack = cut(move);
      this.#restore = () => this.#edit(() => (putBack(), move));
      return move.parent ?? move;
    });
  }

  /**
   * Has the server referee the line up to a move, and one more if given.
   * @param {Move} move
   * @param {string[]} more
   * @param {AbortSignal} [signal]
   * @returns {Promise<Line>}
   */
  #referee(move, more, signal) {
    const line = movesOf(this.variant, lineTo(move));
    return ask("line", { body: { ...line, moves: [...line.moves, ...more], keep: line.moves.length + 1, playOn: true }, signal });
  }

  /** @param {string} text */
  async #play(text) {
    const [tree, from] = [this.#tree, this.#move];
    const [ply] = (await this.#referee(from, [text])).plies;
    if (tree !== this.#tree) throw new Error("the game changed before that move was played");
    const known = from.replies.find((reply) => reply.fen === ply.fen);
    if (known) this.#go(known);
    else this.#edit(() => tree.add(from, ply));
  }

  async #viewed() {
    const move = this.#move;
    const line = lineThrough(move);
    // Once out of a variation, forward means along the line that it left.
    if (line.at(-1) !== this.#table.plies.at(-1)) return this.#go(move);
    const inVariation = this.#leftAt !== move;
    this.#keeper.moved(pathTo(move));
    this.#graph.show(lineTo(this.#leftAt).length - 1);
    reveal({ back: inVariation, promote: inVariation, delete: move.parent, restore: this.#restore });
    if (move === this.#shown) return;

    this.#shown = move;
    const position = new URLSearchParams({ variant: this.variant.name, fen: move.fen });
    typed("edit", HTMLAnchorElement).href = `/editor?${position}`;
    typed("continue", HTMLAnchorElement).href = `/?${position}&color=${turnOf(move.fen)}`;
    // A box that kept the focus would take the arrow keys.
    for (const [box, text] of /** @type {const} */ ([[this.#comment, prose(move.comment)], [typed("fen", HTMLInputElement), move.fen]])) {
      box.blur();
      box.value = text;
    }
    this.#evaluation.refresh();
    await this.#offerMoves(move);
  }

  /** @param {Move} move */
  async #offerMoves(move) {
    this.#refereeing.abort();
    const { signal } = (this.#refereeing = new AbortController());
    suspendBook();
    try {
      const line = await this.#referee(move, [], signal);
      signal.throwIfAborted();
      const { facts, mainLine } = this.#tree;
      const { result, ending } = facts.ending && move === mainLine.at(-1) ? facts : line;
      this.#table.offer({ side: turnOf(move.fen), legal: line.legal });
      drawBook(move.fen, line.book ?? [], (text) => attempt(() => this.#play(text)));
      reveal({ result: ending });
      setText("result", result);
      setText("status", ending || (turnOf(move.fen) === "white" ? "White to move" : "Black to move"));
    } catch (error) {
      if (signal.aborted) return;
      this.#shown = undefined; // so that the next step tries again
      notify(explain(error));
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (target === this.#comment && (key === "Enter" || key === "Escape") && !event.isComposing) {
      event.preventDefault();
      return this.#comment.blur();
    }
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    const typing = target instanceof Element && target.matches("select, textarea, dialog *");
    const other = step && !typing && !event.defaultPrevented && this.#move.parent?.replies[rank(this.#move) + step];
    if (!other) return;
    event.preventDefault();
    this.#go(other);
  }
}
