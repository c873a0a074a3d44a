// One game on the table, to step through, add to and have reviewed.

import { ask, movesOf } from "../api.js";
import { turnOf } from "../board/pieces.js";
import { attempt, byId, explain, notify, onClick, reveal, setText, typed } from "../dom.js";
import { Table } from "../table.js";
import { drawBook, suspendBook } from "./book.js";
import { Comments } from "./comment.js";
import { drawReport, Graph } from "./graph.js";
import { Opinions } from "./opinions.js";
import { Review } from "./review.js";
import { cut, forksAbove, forServer, lineThrough, lineTo, notesOf, pathTo, promote, rank, Tree } from "./tree.js";
import { TreeList } from "./treelist.js";

/** @import { Color, Line } from "../api.js" */
/** @import { Change, Draft } from "./draft.js" */
/** @import { FlatTree, Move } from "./tree.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Host
 * @property {(draft: Draft) => void} changed is told when the game or what is known of it changes
 * @property {(path: number[]) => void} moved is told the way to the move on view
 */

export class Desk {
  #list = new TreeList(byId("moves"), (move) => this.#go(move));
  #graph = new Graph((move) => this.#go(move));
  #comments = new Comments(
    (notes, burst) => attempt(() => this.#edit(`Comment on ${this.#move.san ?? "the game"}`, (move) => Object.assign(move, notes), burst)),
    () => this.#describe(),
  );
  #review = new Review();
  #refereeing = new AbortController();
  #describing = new AbortController();
  /** Settles when the server has said what the last edit means. */
  #described = Promise.resolve();
  /** Names the position that the controls are set for. */
  #shown = "";
  /** @type {Line | undefined} the server's word on that position */
  #line;
  #work;
  #draft;
  #tree;
  #host;
  #table;
  #opinions;

  /**
   * @param {Work} work
   * @param {Draft} draft the first game that will be opened
   * @param {Host} host
   */
  constructor(work, draft, host) {
    this.#work = work;
    this.#draft = draft;
    this.#tree = new Tree(draft.tree);
    this.#host = host;
    this.#table = new Table(draft.tree.variant, { play: (move) => this.#play(move), viewed: () => this.#viewed() }, this.#list);
    this.#opinions = new Opinions(this.#table, (move) => attempt(() => this.#play(move)));

    onClick("back", () => this.#go(this.#leftAt));
    onClick("promote", () => this.#edit(`Promote ${this.#move.san}`, (move) => (promote(move), move)));
    onClick("delete", () => this.#edit(`Delete ${this.#move.san}`, (move) => (cut(move), move.parent ?? move)));
    onClick("restore", () => this.#step("undo"));
    onClick("redo", () => this.#step("redo"));
    onClick("review", () => (this.#review.running ? this.#review.stop() : this.review()));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  get variant() {
    return this.#table.variant;
  }

  /**
   * @param {Work} work
   * @param {Draft} draft
   * @param {number[]} path
   * @param {Color} [side] to see the board from
   */
  open(work, draft, path, side = "white") {
    this.#review.stop();
    this.#work = work;
    this.#shown = "";
    this.#table.change(draft.tree.variant);
    this.#seat(draft.tree, side === "black");
    this.#draw(draft, (tree) => tree.find(path));
    this.#describe();
  }

  /**
   * Shows another version of the game, at the same move.
   * @param {Draft} draft
   */
  update(draft) {
    const move = this.#move;
    this.#seat(draft.tree);
    this.#draw(draft, (tree) => tree.follow(move));
    this.#describe();
  }

  async review() {
    if (!this.#tree.root.replies.length) throw new Error("load a game or play some moves first");
    const [before, { engine }] = [this.#tree.flatten(), this.#opinions];
    const found = await this.#review.run({ ...forServer(before), engine });
    if (!found) return;
    const path = pathTo(this.#move);
    this.update(this.#work.change(this.#draft, { before, after: found.tree, report: { ...found.report, engine }, label: "Review", paths: [path, path] }));
  }

  /**
   * @param {FlatTree} tree
   * @param {boolean} [flipped]
   */
  #seat({ white, black }, flipped) {
    const name = (/** @type {string} */ tag) => this.#work.readable(tag).replace(/^\?$/, "");
    this.#table.seat({ white: name(white) || "White", black: name(black) || "Black" }, flipped);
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

  /**
   * @param {Draft} draft
   * @param {(tree: Tree) => Move} toView
   */
  #draw(draft, toView) {
    this.#draft = draft;
    this.#tree = new Tree(draft.tree);
    const line = this.#tree.mainLine;
    this.#list.draw(this.#tree, this.#work.encoding);
    this.#graph.draw(line);
    drawReport(draft.report, (ply) => this.#go(line[ply]));
    for (const [id, verb, step] of /** @type {const} */ ([["restore", "Undo", draft.undo?.at(-1)], ["redo", "Redo", draft.redo?.at(-1)]])) {
      Object.assign(byId(id), { hidden: !step, title: step ? `${verb}: ${step.label}` : "" });
    }
    this.#host.changed(draft);
    this.#go(toView(this.#tree));
  }

  /** Has the server say what the game's moves and notes now mean: its ending, its opening, its scores. */
  #describe() {
    this.#describing.abort();
    const { signal } = (this.#describing = new AbortController());
    const draft = this.#draft;
    this.#described = ask("study/tree", { body: forServer(this.#tree.flatten()), signal }).then(
      (/** @type {FlatTree} */ tree) => {
        if (signal.aborted || draft !== this.#draft) return;
        this.#work.retitle(tree.title ?? "");
        // The notes stay as the user has them.
        const nodes = this.#tree.flatten().nodes.map((node, i) => ({ ...tree.nodes[i], ...notesOf(node) }));
        const path = pathTo(this.#move);
        this.#draw({ ...draft, tree: { ...tree, nodes } }, (next) => next.find(path));
      },
      (error) => void (signal.aborted || notify(explain(error))),
    );
  }

  /**
   * @param {Change["action"]} action
   * @param {number[]} path to view next
   */
  #change(action, path) {
    this.#draw(this.#work.change(this.#draft, action), (tree) => tree.find(path));
    if (typeof action === "string" || !action.burst) this.#describe();
  }

  #mustBeFree() {
    if (this.#review.running) throw new Error("the game is being reviewed: wait for that, or stop it");
  }

  /**
   * @param {string} label
   * @param {(move: Move) => Move} change is given the move on view, and returns the next to view
   * @param {string} [burst]
   */
  #edit(label, change, burst) {
    this.#mustBeFree();
    const [before, from] = [this.#tree.flatten(), pathTo(this.#move)];
    const to = pathTo(change(this.#move));
    this.#change({ before, after: this.#tree.flatten(), label, paths: [from, to], burst }, to);
  }

  /** @param {"undo" | "redo"} way */
  #step(way) {
    this.#mustBeFree();
    const step = this.#draft[way]?.at(-1);
    if (step) this.#change(way, step.paths[0]);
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
    const [work, { index }, asked] = [this.#work, this.#draft, this.#move];
    const [{ plies: [ply] }] = await Promise.all([this.#referee(asked, [text]), this.#described]);
    const from = this.#tree.follow(asked);
    if (work !== this.#work || index !== this.#draft.index || from.fen !== asked.fen) throw new Error("the game changed before that move was played");
    const known = from.replies.find((reply) => reply.fen === ply.fen);
    if (known) this.#go(known);
    else this.#edit(`Play ${ply.san}`, () => this.#tree.add(from, ply));
  }

  async #viewed() {
    const move = this.#move;
    // Once out of a variation, forward means along the line that it left.
    if (lineThrough(move).at(-1) !== this.#table.plies.at(-1)) return this.#go(move);
    const inVariation = this.#leftAt !== move;
    this.#host.moved(pathTo(move));
    this.#graph.show(lineTo(this.#leftAt).length - 1);
    reveal({ back: inVariation, promote: inVariation, delete: move.parent });
    const name = lineTo(move).map(({ uci }) => uci).join() + move.fen;
    this.#comments.show(move, this.#work.encoding, name !== this.#shown);
    if (name === this.#shown) return this.#showStanding();

    [this.#shown, this.#line] = [name, undefined];
    const position = new URLSearchParams({ variant: this.variant.name, fen: move.fen });
    typed("edit", HTMLAnchorElement).href = `/editor?${position}`;
    typed("continue", HTMLAnchorElement).href = `/?${position}&color=${turnOf(move.fen)}`;
    byId("fen").blur();
    typed("fen", HTMLInputElement).value = move.fen;
    this.#opinions.refresh();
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
      this.#line = line;
      this.#table.offer({ side: turnOf(move.fen), legal: line.legal });
      drawBook(move.fen, line.book ?? [], (text) => attempt(() => this.#play(text)));
      this.#showStanding();
    } catch (error) {
      if (signal.aborted) return;
      this.#shown = ""; // so that the next step tries again
      notify(explain(error));
    }
  }

  #showStanding() {
    if (!this.#line) return;
    const [move, { facts, mainLine }] = [this.#move, this.#tree];
    const { result, ending } = move.ending && move === mainLine.at(-1) ? { result: facts.result, ending: move.ending } : this.#line;
    reveal({ result: ending && !ending.includes(result) });
    setText("result", result);
    setText("status", ending || (turnOf(move.fen) === "white" ? "White to move" : "Black to move"));
    setText("meanings", (move.meanings ?? []).filter(Boolean).map((words) => `${words}.`).join(" "));
    setText("opening", (move.parent ? "" : facts.opening) || this.#line.opening || "");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target, shiftKey } = event;
    if (event.defaultPrevented || (target instanceof Element && target.matches("textarea, dialog *"))) return;
    const writing = target instanceof HTMLInputElement && target.type === "text" && target.value !== "";
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && !writing) {
      event.preventDefault();
      return void attempt(() => this.#step(shiftKey || key === "y" ? "redo" : "undo"));
    }
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    const other = step && !(target instanceof HTMLSelectElement) && this.#move.parent?.replies[rank(this.#move) + step];
    if (!other) return;
    event.preventDefault();
    this.#go(other);
  }
}
