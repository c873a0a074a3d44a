// The shape of a board. It draws and names squares; it knows no rules of play.

import { colorOf } from "./pieces.js";

/** @import { Variant } from "../api.js" */
/** @import { Pieces } from "./pieces.js" */

export class Geometry {
  #arrows;

  /** @param {Variant} variant */
  constructor(variant) {
    this.columns = variant.columns;
    this.rows = variant.rows;
    this.panelRows = variant.panelRows;
    /** Whether the board is too long for a window, and so is cut into panels that fold. */
    this.panelled = variant.panelRows < variant.rows;
    this.twisted = variant.twisted;
    this.markedRows = variant.markedRows;
    this.#arrows = variant.arrows;
    const [pieces, , castling] = variant.startFEN.split(" ");
    /** The kinds of pieces that the game has. */
    this.kinds = [..."kqrbnp"].filter((kind) => pieces.includes(kind)).join("");
    this.castles = castling !== "-";
  }

  /**
   * @param {number} column from 0, as printed
   * @param {number} row from 0
   */
  square(column, row) {
    return String.fromCharCode(97 + column) + (row + 1);
  }

  /** @param {string} square */
  locate(square) {
    return { column: square.charCodeAt(0) - 97, row: Number(square.slice(1)) - 1 };
  }

  /** @param {number} row */
  panelOf(row) {
    return Math.floor(row / this.panelRows);
  }

  /**
   * Reports whether a row is on the far face of a strip.
   * @param {number} row
   */
  primed(row) {
    return this.twisted && this.panelOf(row) > 0;
  }

  /**
   * Turns a column into a lane, which runs straight through the seams, or back.
   * @param {number} column
   * @param {number} row
   */
  lane(column, row) {
    return this.primed(row) ? this.columns - 1 - column : column;
  }

  /** @param {number} row */
  wrap(row) {
    return (row + this.rows) % this.rows;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  columnLabel(column, row) {
    return String.fromCharCode(97 + column) + (this.primed(row) ? "′" : "");
  }

  /** @param {string} square */
  label(square) {
    const { column, row } = this.locate(square);
    return this.columnLabel(column, row) + (row + 1);
  }

  /**
   * Returns the square some rows along the same lane, or undefined off the board.
   * @param {string} square
   * @param {number} rows
   */
  along(square, rows) {
    const { column, row } = this.locate(square);
    const next = this.wrap(row + rows);
    if (!this.twisted && next !== row + rows) return undefined;
    return this.square(this.lane(this.lane(column, row), next), next);
  }

  /**
   * Returns which way a piece's arrow points, 1 or -1, or 0 if it has none.
   * @param {string} piece
   * @param {string} square
   */
  heading(piece, square) {
    if (piece.toLowerCase() !== "p") return 0;
    return "- +".indexOf(this.#arrows[colorOf(piece) === "white" ? 0 : 1][this.locate(square).row]) - 1;
  }

  /**
   * Returns the straight legs of a move as [first, last] squares: one more for
   * each seam crossed. A slide takes the shorter way round unless that is blocked.
   * @param {string} from
   * @param {string} to
   * @param {Pieces} pieces
   * @returns {{legs: string[][], step: number}} step is 1 toward higher rows, else -1
   */
  route(from, to, pieces) {
    const [start, end] = [this.locate(from), this.locate(to)];
    if (!this.twisted || start.row === end.row) return { legs: [[from, to]], step: 1 };
    const startLane = this.lane(start.column, start.row);
    const drift = this.lane(end.column, end.row) - startLane;
    const ways = [1, -1].map((step) => {
      const length = this.wrap((end.row - start.row) * step);
      const squares = Array.from({ length: length + 1 }, (_, i) => {
        const row = this.wrap(start.row + i * step);
        return this.square(this.lane(startLane + Math.round((drift * i) / length), row), row);
      });
      return { step, squares, blocked: squares.slice(1, -1).some((square) => pieces.has(square)) };
    });
    ways.sort((a, b) => a.squares.length - b.squares.length);
    const { squares, step } = (!drift && ways.find((way) => !way.blocked)) || ways[0];

    const legs = [[from, from]];
    for (const square of squares) {
      const leg = legs[legs.length - 1];
      if (this.panelOf(this.locate(square).row) === this.panelOf(this.locate(leg[0]).row)) leg[1] = square;
      else legs.push([square, square]);
    }
    return { legs, step };
  }

  /**
   * @param {string} fen of which anything that is no piece, or is off the board, is passed over
   * @returns {Pieces}
   */
  readPieces(fen) {
    const pieces = new Map();
    fen.split(" ")[0].split("/").forEach((text, i) => {
      const expanded = text.replace(/\d/g, (gap) => ".".repeat(Number(gap)));
      [...expanded].forEach((piece, column) => {
        if (/[kqrbnp]/i.test(piece) && column < this.columns && i < this.rows) pieces.set(this.square(column, this.rows - 1 - i), piece);
      });
    });
    return pieces;
  }

  /**
   * Writes the first field of a FEN.
   * @param {Pieces} pieces
   */
  writePieces(pieces) {
    const rows = Array.from({ length: this.rows }, (_, row) =>
      Array.from({ length: this.columns }, (_, column) => pieces.get(this.square(column, row)) ?? ".").join(""),
    );
    return rows.reverse().join("/").replace(/\.+/g, (gap) => String(gap.length));
  }
}
