// The boards of the Rules page, on which either side's moves can be tried.

import { ask, movesFrom } from "../api.js";
import { Board } from "../board/board.js";
import { Geometry } from "../board/geometry.js";
import { Hands } from "../board/hands.js";
import { colorOf, turnOf } from "../board/pieces.js";
import { attempt, capitalise, html } from "../dom.js";

/** @import { Line, Variant } from "../api.js" */

/** So many rows stay open at a panel's top and bottom, where the lessons are. */
const [topRows, bottomRows] = [3, 5];

class Lesson {
  /** @type {Line | undefined} */
  #line;
  #said = html("span", { role: "status" });
  #variant;
  #board;
  #hands;

  /**
   * @param {HTMLElement} figure its data-pieces, such as "Kc2 kb79", replaces the usual start
   * @param {Variant} variant
   */
  constructor(figure, variant) {
    this.#variant = variant;
    const geometry = new Geometry(variant);
    const pieces = figure.dataset.pieces?.split(" ").map((placed) => /** @type {const} */ ([placed.slice(1), placed[0]]));
    const start = pieces ? `${geometry.writePieces(new Map(pieces))} w` : variant.startFEN;
    const [root, again] = [html("div"), html("button", { type: "button", class: "button" }, "Reset")];
    figure.append(root, html("p", { class: "outcome" }, this.#said, again));

    const board = (this.#board = new Board(root, geometry));
    const rows = Array.from({ length: geometry.rows }, (_, row) => row);
    board.keepOpen(rows.filter((row) => (row + topRows) % geometry.panelRows < topRows + bottomRows));
    this.#hands = new Hands(board, {
      canLift: (square) => board.pieces.has(square) && colorOf(board.pieces.get(square) ?? "") === (this.#line && turnOf(this.#fen)),
      targets: (from) => this.#moves(from).map(({ to }) => to),
      move: (from, to) => attempt(() => this.#show(this.#fen, [this.#moves(from).find((move) => move.to === to)?.text ?? ""])),
    });
    again.addEventListener("click", () => attempt(() => this.#show(start, [])));
    attempt(() => this.#show(start, []));
  }

  get #fen() {
    return this.#line?.plies.at(-1)?.fen ?? "";
  }

  /** @param {string} from */
  #moves(from) {
    return movesFrom(this.#line?.legal ?? [], from);
  }

  /**
   * @param {string} fen
   * @param {string[]} moves
   */
  async #show(fen, moves) {
    /** @type {Line} */
    const line = (this.#line = await ask("line", { body: { variant: this.#variant.name, fen, moves } }));
    const [board, ply] = [this.#board, line.plies[line.plies.length - 1]];
    board.show(board.geometry.readPieces(ply.fen), moves.length > 0);
    board.mark("last", [ply.from, ply.to]);
    board.mark("check", [ply.check]);
    board.arrow("trail", ply);
    this.#hands.refresh();
    this.#said.textContent = [ply.san, line.ending || `${capitalise(turnOf(ply.fen))} to move.`].filter(Boolean).join(". ");
  }
}

attempt(async () => {
  /** @type {Line} */
  const { variant } = await ask("line", { body: { variant: "mobius" } });
  for (const figure of document.querySelectorAll("figure")) new Lesson(figure, variant);
});
