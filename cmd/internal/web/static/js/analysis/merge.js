// Joins two versions of a game that have each moved on from a third. Nothing
// that either has written is lost.

import { alike, flatten, texts, Tree } from "./tree.js";

/** @import { FlatTree, Move } from "./tree.js" */

/**
 * Finds the one stretch in which two lists differ.
 * @template T
 * @param {T[]} from
 * @param {T[]} to
 * @param {(a: T, b: T) => boolean} [same]
 * @returns {{at: number, end: number, items: T[]}} the items to put in place of from.slice(at, end)
 */
export function difference(from, to, same = Object.is) {
  const shorter = Math.min(from.length, to.length);
  let [at, tail] = [0, 0];
  while (at < shorter && same(from[at], to[at])) at++;
  while (at + tail < shorter && same(from[from.length - 1 - tail], to[to.length - 1 - tail])) tail++;
  return { at, end: from.length - tail, items: to.slice(at, to.length - tail) };
}

/**
 * @param {FlatTree} a
 * @param {FlatTree} b
 */
export const sameGame = (a, b) => a.pgn === b.pgn && sameNodes(a.nodes, b.nodes);

/**
 * @param {FlatTree["nodes"]} a
 * @param {FlatTree["nodes"]} b
 */
const sameNodes = (a, b) => a.length === b.length && a.every((node, i) => alike(node, b[i]));

/**
 * @param {FlatTree} base
 * @param {FlatTree} ours
 * @param {FlatTree} theirs
 */
export function merge(base, ours, theirs) {
  const merged = new Tree(theirs);
  /** @type {[Move | undefined, Move, Move][]} */
  const queue = [[new Tree(base).root, new Tree(ours).root, merged.root]];
  for (const [old, our, their] of queue) {
    for (const field of texts) their[field] = mergeText(old?.[field], our[field], their[field]);
    const kept = (their.marks ?? []).filter((mark) => our.marks?.includes(mark) || !old?.marks?.includes(mark));
    their.marks = [...(our.marks ?? []).filter((mark) => !old?.marks?.includes(mark) && !kept.includes(mark)), ...kept];

    const [olds, ourReplies, theirReplies] = [old, our, their].map(repliesByMove);
    const order = [...olds.keys()].filter((key) => ourReplies.has(key));
    const promoted = order.some((key, i) => key !== [...ourReplies.keys()][i]);
    const keys = promoted ? [...ourReplies.keys(), ...theirReplies.keys()] : [...theirReplies.keys(), ...ourReplies.keys()];
    their.replies = [...new Set(keys)].flatMap((key) => {
      const [was, a, b] = [olds, ourReplies, theirReplies].map((replies) => replies.get(key));
      if (a && b) queue.push([was, a, b]);
      const reply = /** @type {Move} */ (b ?? a);
      // A line that one side deleted goes, unless the other has worked on it.
      return (a && b) || !was || !sameNodes(flatten(was), flatten(reply)) ? [reply] : [];
    });
  }
  return { ...merged.flatten(), pgn: (ours.pgn === base.pgn ? theirs : ours).pgn };
}

/**
 * Two replies may share a move, so each is known by its move and how many such came before.
 * @param {Move | undefined} move
 */
function repliesByMove(move) {
  /** @type {Map<string, Move>} */
  const replies = new Map();
  for (const reply of move?.replies ?? []) {
    let key = reply.uci ?? "";
    while (replies.has(key)) key += "'";
    replies.set(key, reply);
  }
  return replies;
}

/** Makes both changes if they touch different words, and otherwise keeps both wordings. */
function mergeText(base = "", ours = "", theirs = "") {
  if (ours === base || ours === theirs) return theirs;
  if (theirs === base) return ours;
  const [old, our, their] = [base, ours, theirs].map((text) => text.split(/(\s+)/).filter(Boolean));
  const [a, b] = [difference(old, our), difference(old, their)].sort((x, y) => x.at - y.at || x.end - y.end);
  if (a.end <= b.at && a.at < b.end) return [old.slice(0, a.at), a.items, old.slice(a.end, b.at), b.items, old.slice(b.end)].flat().join("");
  const { end, at, items } = difference(their, our);
  return [their.slice(0, end), end > at && items.length ? " " : "", items, their.slice(end)].flat().join("");
}
