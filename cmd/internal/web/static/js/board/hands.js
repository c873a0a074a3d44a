// Turns clicks, drags, taps and keys on a board into moves.

import { html } from "../dom.js";
import { colorOf, drawPiece } from "./pieces.js";

/** @import { Board } from "./board.js" */

/**
 * What a page lets the player do.
 * @typedef {object} Leave
 * @property {(square: string) => boolean} canLift
 * @property {(from: string) => string[] | undefined} targets undefined allows any square without a piece of the mover's
 * @property {(from: string, to: string, dragged: boolean) => boolean} [ontoOwn] allows such a square too
 * @property {(from: string, to: string, dragged: boolean) => void} move
 * @property {(square: string) => void} [dropOff] is told of a piece dragged off the board
 * @property {(square: string) => boolean} [press] sees a press first, and may use it up
 */

/** The thinnest rows, in pixels, that a finger and a mouse can be trusted to hit. */
const fingerRoom = 24;
const mouseRoom = 8;
/** How far, in pixels, a finger and a mouse may slip in a press that is no drag. */
const fingerSlip = 9;
const mouseSlip = 4;

export class Hands {
  /** @type {string | undefined} */
  #selected;
  /** @type {string | undefined} the piece that stood there when it was selected */
  #held;
  /** @type {{from: string, x: number, y: number, again: boolean, ghost?: HTMLElement} | undefined} */
  #drag;
  #touch = false;
  /** @type {{square: string | undefined, y: number} | undefined} where the last press fell, which a browser may not tell its click */
  #pressed;
  /** Whether the click to come belongs to a press already dealt with. */
  #spent = false;
  #board;
  #leave;

  /**
   * @param {Board} board
   * @param {Leave} leave
   */
  constructor(board, leave) {
    this.#board = board;
    this.#leave = leave;
    board.root.addEventListener("pointerdown", (event) => this.#down(event));
    // A click takes no focus, so that the arrow keys go on stepping through the game.
    board.root.addEventListener("mousedown", (event) => event.preventDefault());
    window.addEventListener("pointermove", (event) => this.#carry(event));
    window.addEventListener("pointerup", (event) => this.#up(event));
    window.addEventListener("pointercancel", () => this.#endDrag());
    board.root.addEventListener("click", (event) => this.#click(event));
    board.root.addEventListener("keydown", (event) => this.#key(event));
    board.root.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (this.#touch) return;
      this.#endDrag();
      this.#select(undefined);
    });
  }

  /** Brings the marks up to date after the position or the leave has changed. */
  refresh() {
    this.#board.mark("mine", [...this.#board.pieces.keys()].filter((square) => this.#leave.canLift(square)));
    const keep = this.#selected !== undefined && this.#leave.canLift(this.#selected) && this.#board.pieces.get(this.#selected) === this.#held;
    if (!keep) this.#endDrag();
    this.#select(keep ? this.#selected : undefined);
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    this.#held = square && this.#board.pieces.get(square);
    if (!square) this.#board.closeMagnifier();
    this.#board.mark("selected", [square]);
    this.#board.mark("target", (square && this.#leave.targets(square)) || []);
  }

  /** @param {string} square */
  #reaches(square, dragged = false) {
    const from = this.#selected;
    if (from === undefined || from === square) return false;
    const [mover, piece] = [this.#board.pieces.get(from) ?? "", this.#board.pieces.get(square)];
    return this.#leave.targets(from)?.includes(square) ?? (!piece || colorOf(piece) !== colorOf(mover) || Boolean(this.#leave.ontoOwn?.(from, square, dragged)));
  }

  /**
   * @param {string} to
   * @param {boolean} dragged
   */
  #moveTo(to, dragged) {
    const from = this.#selected;
    this.#select(undefined);
    if (from) this.#leave.move(from, to, dragged);
  }

  /** @param {string} square */
  #activate(square) {
    if (this.#leave.press?.(square)) return;
    if (this.#reaches(square)) this.#moveTo(square, false);
    else this.#select(square !== this.#selected && this.#leave.canLift(square) ? square : undefined);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const square = squareUnder(event);
    this.#pressed = { square, y: event.clientY };
    this.#touch = event.pointerType === "touch";
    this.#spent = false;
    if (!square || event.button !== 0 || !event.isPrimary || this.#reaches(square) || !this.#leave.canLift(square)) return;
    this.#spent = true;
    if (this.#leave.press?.(square)) return;
    this.#drag = { from: square, x: event.clientX, y: event.clientY, again: square === this.#selected };
    this.#select(square);
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    if (!drag.ghost) {
      if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < (this.#touch ? fingerSlip : mouseSlip)) return;
      const cell = this.#board.cell(drag.from);
      drag.ghost = html("div", { class: "ghost" }, drawPiece(this.#board.pieces.get(drag.from) ?? "p"));
      drag.ghost.style.width = `${cell.offsetWidth}px`;
      document.body.append(drag.ghost);
      cell.classList.add("lifted");
    }
    drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    const over = squareUnder(event);
    const reached = over && this.#reaches(over, true) ? over : undefined;
    this.#board.mark("hover", [reached]);
    drag.ghost.dataset.label = reached && this.#board.geometry.panelled ? this.#board.geometry.label(reached) : "";
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    this.#endDrag();
    const to = drag.ghost ? squareUnder(event) : drag.from;
    if (!to && !this.#board.root.contains(document.elementFromPoint(event.clientX, event.clientY))) this.#leave.dropOff?.(drag.from);
    if (to && this.#reaches(to, true)) this.#moveTo(to, true);
    else if (to !== drag.from || drag.again) this.#select(undefined);
    else if (this.#touch) this.#board.magnify(to, drag.y);
  }

  #endDrag() {
    if (!this.#drag) return;
    this.#drag.ghost?.remove();
    this.#board.cell(this.#drag.from).classList.remove("lifted");
    this.#board.mark("hover", []);
    this.#drag = undefined;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const aim = event.detail > 0 ? this.#pressed : undefined; // a screen reader's click cannot miss
    const square = aim?.square ?? squareOf(event.target);
    const spent = this.#spent;
    [this.#spent, this.#pressed] = [false, undefined];
    if (!square || spent) return;
    if (aim && this.#board.thinnerThan(square, this.#touch ? fingerRoom : mouseRoom)) this.#board.magnify(square, aim.y);
    else this.#activate(square);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const square = squareOf(event.target);
    if (!square) return;
    if (event.key === "Enter" || event.key === " ") this.#activate(square);
    else if (event.key === "Escape") this.#select(undefined);
    else if (!this.#walk(square, event.key)) return;
    event.preventDefault();
  }

  /**
   * Moves the focus. Up and down follow a lane through the seams; left and right
   * cross from panel to panel.
   * @param {string} square
   * @param {string} key
   */
  #walk(square, key) {
    const { geometry, flipped } = this.#board;
    /** @type {Record<string, number[] | undefined>} */
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1], PageUp: [0, 10], PageDown: [0, -10] };
    const step = steps[key]?.map((n) => (flipped && !geometry.twisted ? -n : n));
    if (!step) return false;
    const { column, row } = geometry.locate(square);
    const beside = column + step[0];
    let next = geometry.along(square, step[1]);
    if (step[0] && beside >= 0 && beside < geometry.columns) next = geometry.square(beside, row);
    else if (step[0] && geometry.panelled) next = geometry.square(geometry.columns - 1 - column, geometry.wrap(row + geometry.panelRows));
    if (next) {
      this.#board.root.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
      this.#board.cell(next).tabIndex = 0;
      this.#board.cell(next).focus();
    }
    return true;
  }
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  return (target instanceof Element && target.closest("[data-square]")?.getAttribute("data-square")) || undefined;
}

/** @param {PointerEvent} event */
export const squareUnder = (event) => squareOf(document.elementFromPoint(event.clientX, event.clientY));
