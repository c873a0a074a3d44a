// A picture of the twisted strip with the pieces on it, which can be turned by hand.

import { colorOf } from "./pieces.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Pieces } from "./pieces.js" */

/** @typedef {{x: number, y: number, z: number}} Point z grows toward the viewer */
/** @typedef {{z: number, paint: () => void, faint?: boolean}} Shape */

// Lengths are in radii of the ring.
const halfWidth = 0.34;
/** @type {Record<string, number>} */
const heights = { p: 0.11, r: 0.19, q: 0.26, k: 0.33 };
const viewerDistance = 5;

export class Strip {
  #spin = -2.35;
  #tilt = 1.1;
  /** @type {Pieces} */
  #pieces = new Map();
  /** @type {(string | undefined)[]} */
  #marked = [];
  #canvas;
  #geometry;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Geometry} geometry
   */
  constructor(canvas, geometry) {
    this.#canvas = canvas;
    this.#geometry = geometry;
    new ResizeObserver(() => this.#draw()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      this.#spin += event.movementX / 80;
      this.#tilt -= event.movementY / 80;
      this.#draw();
    });
  }

  /**
   * @param {Pieces} pieces
   * @param {(string | undefined)[]} [marked] the squares of the last move
   */
  show(pieces, marked = []) {
    this.#pieces = pieces;
    this.#marked = marked;
    this.#draw();
  }

  /**
   * Places a point of the board. Forty rows go once round the ring and turn the
   * band half over, which puts row 41 on the back of row 1.
   * @param {number} lane
   * @param {number} row
   * @param {number} [height] above the face
   * @returns {Point}
   */
  #place(lane, row, height = 0) {
    const around = (2 * Math.PI * row) / this.#geometry.panelRows;
    const across = halfWidth * ((2 * lane) / this.#geometry.columns - 1);
    const [cos, sin] = [Math.cos(around / 2), Math.sin(around / 2)];
    const radius = 1 + across * cos - height * sin;
    const up = across * sin + height * cos;
    const x = radius * Math.cos(around + this.#spin);
    const away = radius * Math.sin(around + this.#spin);
    const y = away * Math.cos(this.#tilt) + up * Math.sin(this.#tilt);
    const z = up * Math.cos(this.#tilt) - away * Math.sin(this.#tilt);
    const scale = viewerDistance / (viewerDistance - z);
    return { x: x * scale, y: -y * scale, z };
  }

  #draw() {
    const canvas = this.#canvas;
    const pen = canvas.getContext("2d");
    if (!pen || !canvas.clientWidth) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const unit = canvas.width / 2.95;
    pen.setTransform(unit, 0, 0, unit, canvas.width / 2, canvas.height / 2);
    pen.lineJoin = "round";

    for (const shape of [...this.#tiles(pen), ...this.#pegs(pen)].sort((a, b) => a.z - b.z)) {
      pen.globalAlpha = shape.faint ? 0.35 : 1;
      shape.paint();
    }
  }

  /**
   * Lists the pieces. One on the far face is drawn again, faintly, through the band.
   * @param {CanvasRenderingContext2D} pen
   * @returns {Generator<Shape>}
   */
  *#pegs(pen) {
    for (const [square, piece] of this.#pieces) {
      const { column, row } = this.#geometry.locate(square);
      const lane = this.#geometry.lane(column, row);
      const [foot, head] = [0.02, heights[piece.toLowerCase()]].map((height) => this.#place(lane + 0.5, row + 0.5, height));
      const paint = () => paintPiece(pen, foot, head, piece);
      const behind = head.z < foot.z;
      yield { z: foot.z + (behind ? -0.15 : 0.5), paint };
      if (behind) yield { z: foot.z + 0.15, paint, faint: true };
    }
  }

  /**
   * Lists the squares that face the viewer.
   * @param {CanvasRenderingContext2D} pen
   * @returns {Generator<Shape>}
   */
  *#tiles(pen) {
    const geometry = this.#geometry;
    const style = getComputedStyle(this.#canvas);
    const [light, dark, marked, middle, outer] = ["light", "dark", "marked", "seam-middle", "seam-outer"].map((name) => style.getPropertyValue(`--${name}`));
    for (let row = 0; row < geometry.rows; row++) {
      for (let lane = 0; lane < geometry.columns; lane++) {
        const corners = [this.#place(lane, row), this.#place(lane + 1, row), this.#place(lane + 1, row + 1), this.#place(lane, row + 1)];
        const [a, b, c, d] = corners;
        if ((c.x - a.x) * (d.y - b.y) - (c.y - a.y) * (d.x - b.x) > 0) continue;
        const z = (a.z + c.z) / 2;
        const isMarked = this.#marked.includes(geometry.square(geometry.lane(lane, row), row));
        const colour = isMarked ? marked : (lane + row) % 2 ? light : dark;
        yield { z, paint: () => paintPath(pen, corners, colour, 0.006, 0.16 - 0.16 * z) };
        if (row % geometry.panelRows === 0) yield { z: z + 0.1, paint: () => paintPath(pen, [a, b], row ? middle : outer, 0.045, 0) };
      }
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point[]} points
 * @param {string} colour
 * @param {number} lineWidth
 * @param {number} shade how much to darken it, from 0 to 1
 */
function paintPath(pen, points, colour, lineWidth, shade) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.closePath();
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = lineWidth;
  pen.fill();
  pen.stroke();
  pen.fillStyle = `rgb(30 15 0 / ${Math.max(shade, 0)})`;
  pen.fill();
}

/**
 * Paints a piece as a peg that stands on its face of the band.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} foot
 * @param {Point} head
 * @param {string} piece
 */
function paintPiece(pen, foot, head, piece) {
  const [body, outline] = colorOf(piece) === "white" ? ["#fff", "#1d1a18"] : ["#1d1a18", "#b9b2a7"];
  const radius = piece.toLowerCase() === "p" ? 0.036 : 0.05;
  for (const colour of [outline, body]) {
    const rim = colour === outline ? 0.01 : 0;
    paintPath(pen, [foot, head], colour, radius + 2 * rim, 0);
    paintPath(pen, [head, { ...head, x: head.x + 0.001 }], colour, 2 * (radius + rim), 0);
  }
}
