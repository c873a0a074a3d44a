// A game with its variations, and the ways to change it.

/** @import { Ply, Variant } from "../api.js" */

/**
 * @typedef {object} Notes
 * @property {number[]} [marks]
 * @property {string[]} [signs] the marks as people write them
 * @property {string} [before]
 * @property {string} [comment]
 * @property {number} [chances] White's, from -1 to 1
 */

/**
 * A game as the server sends it. Each node names an earlier one as its parent.
 * @typedef {object} FlatTree
 * @property {string} pgn holds the tags and the start
 * @property {Variant} variant
 * @property {string} white
 * @property {string} black
 * @property {string} result
 * @property {string} ending
 * @property {string[]} notes
 * @property {(Ply & Notes & {parent: number})[]} nodes
 */

/** @typedef {Ply & Notes & {parent?: Move, replies: Move[]}} Move the first reply continues the line */

/** A command in a comment, such as [%clk 0:03:00]. */
const command = /\[%(\w+)\s*([^\]]*)\]/g;

export class Tree {
  /** @param {FlatTree} flat */
  constructor({ nodes, ...facts }) {
    this.facts = facts;
    /** @type {Move[]} */
    const moves = [];
    for (const node of nodes) {
      const move = { ...node, parent: moves[node.parent], replies: [] };
      move.parent?.replies.push(move);
      moves.push(move);
    }
    this.root = moves[0];
  }

  /** @returns {FlatTree} */
  flatten() {
    const queue = [{ move: this.root, parent: -1 }];
    const nodes = [];
    for (const { move, parent } of queue) {
      const { replies, ...node } = move;
      for (const reply of replies) queue.push({ move: reply, parent: nodes.length });
      nodes.push({ ...node, parent });
    }
    return { ...this.facts, nodes };
  }

  /** The start and the game's own moves. */
  get mainLine() {
    return lineThrough(this.root);
  }

  /**
   * Adds a reply, and returns it.
   * @param {Move} parent
   * @param {Ply} ply
   */
  add(parent, ply) {
    // A finished game keeps its end: what is tried from there follows a copy of its last move.
    if (this.facts.ending && parent.parent && parent === this.mainLine.at(-1)) {
      const { fen, uci, san, from, to, check, parent: before } = parent;
      parent = before.replies.slice(1).find((twin) => twin.fen === fen) ?? attach(before, { fen, uci, san, from, to, check });
    }
    return parent.replies.find((reply) => reply.fen === ply.fen) ?? attach(parent, ply);
  }

  /**
   * Goes as far along a path as the tree allows.
   * @param {number[]} path
   */
  find(path) {
    let move = this.root;
    for (const choice of path) {
      if (!move.replies[choice]) break;
      move = move.replies[choice];
    }
    return move;
  }
}

/**
 * @param {Move} parent
 * @param {Ply} ply
 */
function attach(parent, ply) {
  /** @type {Move} */
  const move = { ...ply, parent, replies: [] };
  parent.replies.push(move);
  return move;
}

/**
 * Returns the start and every move up to this one.
 * @param {Move} move
 */
export function lineTo(move) {
  const line = [move];
  while (move.parent) line.push((move = move.parent));
  return line.reverse();
}

/** @param {Move} move */
export function lineThrough(move) {
  const line = lineTo(move);
  while (move.replies.length) line.push((move = move.replies[0]));
  return line;
}

/**
 * Returns a move's place among its parent's replies.
 * @param {Move} move
 */
export const rank = (move) => move.parent?.replies.indexOf(move) ?? 0;

/** @param {Move} move */
export const pathTo = (move) => lineTo(move).slice(1).map(rank);

/**
 * Returns the first move of each variation that a move lies in, outermost first.
 * @param {Move} move
 */
export const forksAbove = (move) => lineTo(move).filter((step) => rank(step) > 0);

/**
 * Swaps the variation that a move is in with the line that it branches from.
 * @param {Move} move
 */
export function promote(move) {
  const first = forksAbove(move).at(-1);
  if (first?.parent) first.parent.replies = [first, ...first.parent.replies.filter((reply) => reply !== first)];
}

/**
 * Cuts a move and all that follows it out of the tree, and returns the way to put it back.
 * @param {Move} move
 */
export function cut(move) {
  const place = rank(move);
  move.parent?.replies.splice(place, 1);
  return () => void move.parent?.replies.splice(place, 0, move);
}

/**
 * Returns a comment without its commands.
 * @param {string} [comment]
 */
export const prose = (comment = "") => comment.replace(command, " ").replace(/\s+/g, " ").trim();

/**
 * Changes what a comment says, and keeps its commands.
 * @param {Move} move
 * @param {string} text
 */
export function setProse(move, text) {
  const kept = (move.comment?.match(command) ?? []).filter((one) => !text.includes(one));
  move.comment = [text.trim(), ...kept].join(" ").trim();
}

/**
 * Returns the value of a command in a move's comment, or "".
 * @param {Move} move
 * @param {string} name
 */
export const commandIn = (move, name) => [...(move.comment ?? "").matchAll(command)].find((found) => found[1] === name)?.[2] ?? "";

/**
 * Returns what kind of bad move a move is marked as, or "".
 * @param {Move} move
 */
export function faultOf({ marks = [] }) {
  return marks.includes(4) ? "blunder" : marks.includes(2) ? "mistake" : marks.includes(6) ? "inaccuracy" : "";
}
