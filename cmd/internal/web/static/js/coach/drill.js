// One puzzle on the board: tries, hints and the answer.

import { turnOf } from "../board/pieces.js";
import { byId, capitalise, onClick, reveal, setText, typed } from "../dom.js";
import { insist } from "../retry.js";
import { Table } from "../table.js";
import { legible } from "./words.js";

/** @import { Line, Ply } from "../api.js" */
/** @import { Card } from "./store.js" */

/** @typedef {{grade: "right" | "slow" | "wrong", text: string, plies: Ply[]}} Verdict */
/** @typedef {{line: Line, hints: {text: string, square?: string}[], answer: Verdict, ifSolved: Card, ifMissed: Card}} Posed */
/** @typedef {"asking" | "refuted" | "solved" | "shown" | "resting"} State */

/** Milliseconds between the moves of a line that is being shown. */
const pace = 800;
/** A try that looks as good as the answer gets a long search. */
const judgePatience = 40_000;

export class Drill {
  /** @type {Card | undefined} */
  card;
  /** Whether the card's outcome is settled. Only the first counts. */
  counted = false;
  /** @type {Posed | undefined} */
  #posed;
  /** @type {Table | undefined} */
  #table;
  /** @type {State} */
  #state = "asking";
  #hinted = 0;
  #timer = 0;
  /** Grows with each change of state, so that a late verdict is dropped. */
  #turn = 0;
  #keep;

  /** @param {(card: Card) => Promise<void>} keep is given a card whose progress has changed */
  constructor(keep) {
    this.#keep = keep;
    onClick("hint", () => this.#hint());
    onClick("retry", () => this.#ask());
    onClick("show", async () => {
      if (this.#posed) this.#tell("shown", this.#posed.answer);
      await this.#count(false);
    });
  }

  /** @param {Card} card */
  async pose(card) {
    /** @type {Posed} */
    const posed = await insist("practice/pose", { body: { card } });
    const { variant, plies } = posed.line;
    [plies[0].from, plies[0].to] = card.last ?? [];
    [this.card, this.#posed, this.#hinted, this.counted] = [card, posed, 0, false];
    this.#table ??= new Table(variant, { play: (move) => this.#try(move), viewed: () => this.#offer() });
    this.#table.change(variant);
    const black = turnOf(card.fen) === "black";
    this.#table.seat({ white: black ? "White" : "You", black: black ? "You" : "Black" }, black);
    setText("source", card.source ? `From ${legible(card.source)}` : "");
    typed("analyse", HTMLAnchorElement).href = `/analysis?${new URLSearchParams({ variant: variant.name, fen: card.fen })}`;
    this.#ask();
    scrollTo(0, 0);
  }

  /** @param {string} text why there is nothing to ask */
  rest(text) {
    this.#enter("resting", text);
    this.#offer();
  }

  /** @param {string} [text] */
  #ask(text) {
    if (!this.#posed) return;
    const { plies } = this.#posed.line;
    this.#enter("asking", text ?? `${capitalise(turnOf(plies[0].fen))} to play. Find the best move.`);
    this.#table?.show(plies, 0);
  }

  /**
   * @param {State} state
   * @param {string} text
   */
  #enter(state, text) {
    clearTimeout(this.#timer);
    this.#turn++;
    byId("main").dataset.state = this.#state = state;
    setText("status", text);
    this.#table?.board.mark("planned", []);
    const open = state === "asking" || state === "refuted";
    reveal({ hint: open, show: open, retry: state === "refuted", again: state === "resting", "next-puzzle": state !== "resting", entry: open });
    setText("next-puzzle", open ? "Skip" : "Next puzzle");
    byId("next-puzzle").classList.toggle("primary", !open);
  }

  /** Lets the player move whenever the puzzle's own position is on view. */
  #offer() {
    const line = this.#posed?.line;
    const open = (this.#state === "asking" || this.#state === "refuted") && this.#table?.ply === 0;
    this.#table?.offer(line && open ? { side: turnOf(line.plies[0].fen), legal: line.legal } : undefined);
  }

  /** @param {string} move */
  async #try(move) {
    if (this.#state === "refuted") this.#ask();
    const turn = this.#turn;
    /** @type {Verdict} */
    const verdict = await insist("practice/try", { body: { card: this.card, move }, patience: judgePatience });
    if (turn !== this.#turn) return;
    this.#tell(verdict.grade === "right" ? "solved" : "refuted", verdict);
    if (verdict.grade !== "slow") await this.#count(verdict.grade === "right");
  }

  /**
   * Shows a verdict. The play after a wrong try runs on by itself, unless the player steps through it.
   * @param {State} state
   * @param {Verdict} verdict
   */
  #tell(state, { text, plies }) {
    const table = this.#table;
    if (!table || !this.#posed) return;
    this.#enter(state, text);
    const step = (/** @type {number} */ ply) => {
      table.view(ply);
      if (state === "refuted" && !table.atEnd) this.#timer = setTimeout(() => table.ply === ply && step(ply + 1), pace);
    };
    table.show([...this.#posed.line.plies, ...plies], 1);
    step(1);
  }

  async #hint() {
    if (!this.#posed) return;
    const { hints } = this.#posed;
    const { text, square } = hints[Math.min(this.#hinted++, hints.length - 1)];
    this.#ask(text);
    this.#table?.board.mark("planned", [square]);
    await this.#count(false);
  }

  /** @param {boolean} solved */
  async #count(solved) {
    if (this.counted || !this.#posed) return;
    this.counted = true;
    await this.#keep(solved ? this.#posed.ifSolved : this.#posed.ifMissed);
  }
}
