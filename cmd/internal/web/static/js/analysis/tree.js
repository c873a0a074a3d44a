// A game with its variations, and the ways to change it.

/** @import { Ply, Variant } from "../api.js" */

/**
 * @typedef {object} Notes
 * @property {number[]} [marks]
 * @property {string} [before]
 * @property {string} [comment]
 * @property {string} [after] follows the variation that this move starts
 * @property {string} [escapes] the file's "%" lines
 */

/**
 * What the server reads in a move's notes, and in its place in the game.
 * @typedef {object} Reading
 * @property {string[]} [signs] for each mark its symbol, or ""
 * @property {string[]} [meanings] for each mark its words
 * @property {number} [chances] White's, from -1 to 1
 * @property {string} [note] the start of the comment, if a match runner wrote it
 * @property {string} [score] that note's, from White's side
 * @property {string} [ending] how the game ended, if it did with this move
 */

/** @typedef {Ply & Notes & Reading & {parent: number}} FlatMove */

/**
 * A game as the server sends it. Each node names an earlier one as its parent.
 * @typedef {object} FlatTree
 * @property {string} pgn holds the tags and the start
 * @property {Variant} variant
 * @property {string} [title]
 * @property {string} [opening]
 * @property {string} [preface] the notes above the tags, as PGN
 * @property {string} [epilogue] and those after the result
 * @property {string} white
 * @property {string} black
 * @property {string} result
 * @property {string} ending
 * @property {string[]} notes
 * @property {FlatMove[]} nodes
 */

/** @typedef {Ply & Notes & Reading & {parent?: Move, replies: Move[]}} Move the first reply continues the line */

/** The fields of a move that hold people's words. */
export const texts = /** @type {const} */ (["before", "comment", "after", "escapes"]);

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
    return { ...this.facts, nodes: flatten(this.root) };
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
    if (parent.ending && parent.parent && parent === this.mainLine.at(-1)) {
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

  /**
   * Goes as far as the tree allows towards a move of another version of it.
   * @param {Move} other
   */
  follow(other) {
    let move = this.root;
    for (const step of lineTo(other).slice(1)) {
      const next = [move.replies[rank(step)], ...move.replies].find((reply) => reply && reply.uci === step.uci);
      if (!next) break;
      move = next;
    }
    return move;
  }
}

/**
 * Lists a move and all that follows it, each line whole before its alternatives, as the server does.
 * @param {Move} first
 * @returns {FlatMove[]}
 */
export function flatten(first) {
  const nodes = [];
  // A stack, not recursion: a line can be thousands of moves long.
  for (let stack = [{ move: first, parent: -1 }], next; (next = stack.pop()); ) {
    const { replies, ...node } = next.move;
    for (const move of replies.toReversed()) stack.push({ move, parent: nodes.length });
    nodes.push({ ...node, parent: next.parent });
  }
  return nodes;
}

/**
 * Reports whether two nodes hold the same move and notes, at the same place.
 * @param {FlatMove} a
 * @param {FlatMove} b
 */
export const alike = (a, b) =>
  a.parent === b.parent && a.uci === b.uci && String(a.marks ?? "") === String(b.marks ?? "") && texts.every((field) => (a[field] ?? "") === (b[field] ?? ""));

/**
 * @param {Notes} move
 * @returns {Notes}
 */
export const notesOf = (move) => ({ marks: move.marks, ...Object.fromEntries(texts.map((field) => [field, move[field]])) });

/**
 * Returns only what the server reads of a game.
 * @param {FlatTree} tree
 */
export function forServer({ pgn, nodes }) {
  return { pgn, nodes: nodes.map((node) => ({ parent: node.parent, uci: node.uci, ...notesOf(node) })) };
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
 * Cuts a move and all that follows it out of the tree.
 * @param {Move} move
 */
export function cut(move) {
  move.parent?.replies.splice(rank(move), 1);
}

/**
 * Returns what kind of bad move a move is marked as, or "".
 * @param {Move} move
 */
export function faultOf({ marks = [] }) {
  return marks.includes(4) ? "blunder" : marks.includes(2) ? "mistake" : marks.includes(6) ? "inaccuracy" : "";
}
