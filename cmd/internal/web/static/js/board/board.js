// Draws pieces, marks and arrows on either board.

import { svg } from "../dom.js";
import { fold } from "./folds.js";
import { drawPiece, pieceName } from "./pieces.js";
import { buildPanels } from "./panels.js";

/** @import { Magnifier } from "./folds.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Panels } from "./panels.js" */

/** @typedef {{from?: string, to?: string}} Move */

/** How each mark is read aloud. */
const spokenMarks = { last: "last move", check: "in check", selected: "selected", target: "legal move", planned: "premove", pending: "being sent", aimed: "", mine: "", hover: "" };

/** @typedef {keyof typeof spokenMarks} Mark */

export class Board {
  /** @type {Pieces} */
  pieces = new Map();
  flipped = false;
  /** @type {Map<Mark, string[]>} */
  #marks = new Map();
  /** @type {Map<"trail" | "advice", Move | undefined>} */
  #arrows = new Map();
  #overlay = svg("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {Magnifier | undefined} */
  #magnifier;
  /** @type {number[]} */
  #keptOpen = [];
  /** @type {Panels} */
  #parts;

  /**
   * @param {HTMLElement} root
   * @param {Geometry} geometry
   */
  constructor(root, geometry) {
    this.root = root;
    this.geometry = geometry;
    this.#parts = this.#build();
    new ResizeObserver(() => this.#drawArrows()).observe(root);
    let frame = 0;
    root.addEventListener("transitionend", () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => this.#drawArrows());
    });
  }

  /** @param {string} square */
  cell(square) {
    return /** @type {HTMLElement} */ (this.#parts.cells.get(square));
  }

  /** @param {boolean} flipped */
  flip(flipped) {
    if (flipped === this.flipped) return;
    this.flipped = flipped;
    this.#build();
  }

  /**
   * Starts again, empty, as another board.
   * @param {Geometry} geometry
   */
  reshape(geometry) {
    this.geometry = geometry;
    this.pieces = new Map();
    this.#marks.clear();
    this.#arrows.clear();
    this.#build();
  }

  /**
   * @param {Pieces} pieces
   * @param {boolean} [animate]
   */
  show(pieces, animate = true) {
    const before = this.pieces;
    const left = [...before.keys()].filter((square) => pieces.get(square) !== before.get(square));
    const arrived = [...pieces.keys()].filter((square) => pieces.get(square) !== before.get(square));
    if (!left.length && !arrived.length) return;
    this.pieces = pieces;
    for (const square of [...left, ...arrived]) this.#drawSquare(square);
    if (animate && arrived.length <= 2 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      for (const to of arrived) {
        const from = left.find((square) => before.get(square) === pieces.get(to));
        if (from) this.#slide(from, to);
      }
    }
    this.#fold();
  }

  /**
   * Moves a mark to other squares.
   * @param {Mark} mark
   * @param {(string | undefined)[]} squares
   */
  mark(mark, squares) {
    const before = this.#marks.get(mark) ?? [];
    const now = squares.filter((square) => square !== undefined);
    this.#marks.set(mark, now);
    for (const square of new Set([...before, ...now])) {
      this.cell(square).classList.toggle(mark, now.includes(square));
      this.#describe(square);
    }
  }

  /**
   * @param {"trail" | "advice"} kind
   * @param {Move | undefined} move
   */
  arrow(kind, move) {
    this.#arrows.set(kind, move);
    this.#drawArrows();
  }

  /**
   * Opens the folded rows round a square, which stays where it was pressed.
   * @param {string} square
   * @param {number} y where in the window that was
   */
  magnify(square, y) {
    if (!this.geometry.panelled || this.root.closest(".unfolded")) return;
    const { row } = this.geometry.locate(square);
    this.#setMagnifier({ row, y: y - (this.#parts.rows[row].parentElement?.getBoundingClientRect().y ?? 0) });
    if (!this.pieces.has(square)) this.mark("aimed", [square]);
  }

  /** @param {number[]} rows not to fold, even when they are empty */
  keepOpen(rows) {
    this.#keptOpen = rows;
    this.#fold();
  }

  closeMagnifier() {
    if (this.#magnifier) this.#setMagnifier(undefined);
  }

  /**
   * Reports whether a square is folded too thin to aim at.
   * @param {string} square
   * @param {number} pixels
   */
  thinnerThan(square, pixels) {
    const { row } = this.geometry.locate(square);
    const element = this.#parts.rows[row];
    // A magnifier near a panel's end squeezes even the rows that it opens.
    return this.geometry.panelled && row !== this.#magnifier?.row && element.offsetHeight < pixels * (element.dataset.fold === "open" ? 0.6 : 1);
  }

  /** @param {Magnifier | undefined} magnifier */
  #setMagnifier(magnifier) {
    this.#magnifier = magnifier;
    this.mark("aimed", []);
    this.#fold();
  }

  #fold() {
    const occupied = [...this.pieces.keys()].map((square) => this.geometry.locate(square).row);
    if (this.geometry.panelled) fold(this.#parts.rows, this.geometry, new Set([...occupied, ...this.#keptOpen]), this.#magnifier);
    this.#drawArrows();
  }

  #build() {
    const parts = (this.#parts = buildPanels(this.geometry, this.flipped));
    this.root.className = `board ${this.geometry.panelled ? "panelled" : "plain"}`;
    this.root.replaceChildren(...parts.panels, this.#overlay);
    for (const square of parts.cells.keys()) this.#drawSquare(square);
    for (const [mark, squares] of this.#marks) this.mark(mark, squares);
    // The keyboard starts in the middle of the player's front row.
    const nearest = parts.panels[0].querySelectorAll(`.row:nth-last-child(${this.geometry.panelled ? 3 : 2}) .cell`);
    nearest[(this.geometry.columns >> 1) - Number(this.flipped && !this.geometry.twisted)].setAttribute("tabindex", "0");
    this.#setMagnifier(undefined);
    return parts;
  }

  /** @param {string} square */
  #drawSquare(square) {
    const [cell, piece] = [this.cell(square), this.pieces.get(square)];
    cell.querySelector(".piece")?.remove();
    if (piece) {
      cell.append(drawPiece(piece, this.geometry.heading(piece, square)));
      cell.dataset.piece = piece;
    } else {
      delete cell.dataset.piece;
    }
    this.#describe(square);
  }

  /** @param {string} square */
  #describe(square) {
    const [cell, piece] = [this.cell(square), this.pieces.get(square)];
    const heading = piece ? ["going down", "", "going up"][this.geometry.heading(piece, square) + 1] : "";
    const marks = Object.entries(spokenMarks).map(([mark, words]) => cell.classList.contains(mark) && words);
    cell.setAttribute("aria-label", [square, piece && pieceName(piece), heading, ...marks].filter(Boolean).join(", "));
  }

  /**
   * Returns a move's legs as pairs of points on the board, carried on to the
   * panel's edge at each seam.
   * @param {string} from
   * @param {string} to
   */
  #trace(from, to) {
    const frame = this.root.getBoundingClientRect();
    const { legs, step } = this.geometry.route(from, to, this.pieces);
    /** @type {(square: string, edge: number) => {x: number, y: number}} */
    const point = (square, edge) => {
      const box = this.cell(square).getBoundingClientRect();
      return { x: box.x - frame.x + box.width / 2, y: box.y - frame.y + (box.height * (1 - edge)) / 2 };
    };
    return legs.map(([first, last], i) => [point(first, i > 0 ? -step : 0), point(last, i < legs.length - 1 ? step : 0)]);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #slide(from, to) {
    const legs = this.#trace(from, to);
    const end = legs[legs.length - 1][1];
    const frames = legs.flatMap((leg, i) =>
      leg.map(({ x, y }, j) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)`, offset: (i + j) / legs.length, zIndex: 4 })),
    );
    const distance = legs.reduce((sum, [a, b]) => sum + Math.hypot(b.x - a.x, b.y - a.y), 0);
    const duration = this.geometry.panelled ? Math.min(700, 180 + distance / 2) : 180;
    this.cell(to).querySelector(".piece")?.animate(frames, { duration, easing: "ease-out" });
  }

  #drawArrows() {
    const shapes = [];
    for (const [kind, move] of this.#arrows) {
      if (!move?.from || !move.to) continue;
      const cellWidth = this.cell(move.to).offsetWidth;
      const width = cellWidth / (this.geometry.panelled ? 9 : 6);
      const legs = this.#trace(move.from, move.to);
      const [start, end] = legs[0];
      const isStep = legs.length === 1 && Math.hypot(end.x - start.x, end.y - start.y) < 1.5 * cellWidth;
      if (kind === "trail" && isStep) continue;
      const group = svg("g", { class: kind, "stroke-width": width });
      legs.forEach(([a, b], i) => {
        const length = Math.hypot(b.x - a.x, b.y - a.y);
        const leg = svg("g", { transform: `translate(${a.x} ${a.y}) rotate(${(Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI})` });
        const head = kind === "advice" && i === legs.length - 1 ? Math.min(length * 0.7, width * 2.4) : 0;
        leg.append(svg("line", { x2: length - head }));
        if (head) leg.append(svg("path", { d: `M${length} 0l${-head} ${width * 1.7}v${-width * 3.4}z`, stroke: "none" }));
        group.append(leg);
      });
      shapes.push(group);
    }
    this.#overlay.replaceChildren(...shapes);
  }
}
