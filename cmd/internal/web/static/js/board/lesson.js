// A small board on which moves can be tried, for the rules and the guided start.

import { movesFrom } from "../api.js";
import { attempt, html } from "../dom.js";
import { insist } from "../retry.js";
import { Board } from "./board.js";
import { Geometry } from "./geometry.js";
import { Hands } from "./hands.js";
import { colorOf, turnOf } from "./pieces.js";
import { offerPromotion } from "./promotion.js";

/** @import { Line, Ply, Variant } from "../api.js" */

/** So many rows stay open at a panel's top and bottom, where the lessons are. */
const [topRows, bottomRows] = [3, 5];

/**
 * @param {string} name
 * @returns {Promise<Variant>}
 */
export const variantNamed = async (name) => (await insist("line", { body: { variant: name } })).variant;

export class Lesson {
  /** @type {{fen: string, legal: string[]} | undefined} unset while no move can be made */
  #turn;
  #asking = new AbortController();
  #choice = html("div", { class: "promotion", role: "group", "aria-label": "Promote to", hidden: "" });
  #variant;
  #hands;
  #shown;

  /**
   * @param {HTMLElement} parent
   * @param {Variant} variant
   * @param {(ply: Ply, ending: string) => void} shown is told of each position
   */
  constructor(parent, variant, shown) {
    this.#variant = variant;
    this.#shown = shown;
    const [root, geometry] = [html("div"), new Geometry(variant)];
    parent.append(root, this.#choice);
    const board = (this.board = new Board(root, geometry));
    const rows = Array.from({ length: geometry.rows }, (_, row) => row);
    board.keepOpen(rows.filter((row) => (row + topRows) % geometry.panelRows < topRows + bottomRows));
    this.#hands = new Hands(board, {
      canLift: (square) => board.pieces.has(square) && colorOf(board.pieces.get(square) ?? "") === (this.#turn && turnOf(this.#turn.fen)),
      targets: (from) => movesFrom(this.#turn?.legal ?? [], from).map(({ to }) => to),
      move: (from, to) => this.#move(from, to),
      press: () => !(this.#choice.hidden = true),
    });
  }

  /** @param {string} [pieces] such as "Kc2 kb79", with White to move; without them, the usual start */
  setUp(pieces) {
    const placed = pieces?.split(" ").map((text) => /** @type {const} */ ([text.slice(1), text[0]]));
    return this.#show(placed ? `${this.board.geometry.writePieces(new Map(placed))} w` : this.#variant.startFEN, []);
  }

  /** Allows no move until the next setUp. */
  freeze() {
    this.#turn = undefined;
    this.#hands.refresh();
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #move(from, to) {
    const { fen = "", legal = [] } = this.#turn ?? {};
    const choices = movesFrom(legal, from).filter((move) => move.to === to);
    const play = (/** @type {string} */ move) => attempt(() => this.#show(fen, [move]));
    if (choices.length > 1) offerPromotion(this.#choice, turnOf(fen), (kind) => play(from + to + kind));
    else play(choices[0].text);
  }

  /**
   * @param {string} fen
   * @param {string[]} moves
   */
  async #show(fen, moves) {
    this.#choice.hidden = true;
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    /** @type {Line | undefined} */
    const line = await insist("line", { body: { variant: this.#variant.name, fen, moves }, signal }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (!line || signal.aborted) return;
    const [board, ply] = [this.board, line.plies[line.plies.length - 1]];
    this.freeze();
    this.#turn = { fen: ply.fen, legal: line.legal };
    board.show(board.geometry.readPieces(ply.fen), moves.length > 0);
    board.mark("last", [ply.from, ply.to]);
    board.mark("check", [ply.check]);
    board.arrow("advice", undefined);
    board.arrow("trail", board.geometry.panelled ? ply : undefined);
    this.#hands.refresh();
    this.#shown(ply, line.ending);
  }
}
