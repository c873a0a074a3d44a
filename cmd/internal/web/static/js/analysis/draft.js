// A game as it now stands, with the steps that undo and redo its edits. Every tab
// applies the same changes to the stored draft, so all of them end with the same game.

import { difference, merge, sameGame } from "./merge.js";
import { alike, Tree } from "./tree.js";

/** @import { Report } from "./graph.js" */
/** @import { FlatMove, FlatTree } from "./tree.js" */

/**
 * @typedef {object} Draft
 * @property {number} index the game's place in its file
 * @property {FlatTree} tree
 * @property {Report} [report]
 * @property {Step[]} [undo] the latest last
 * @property {Step[]} [redo]
 * @property {string} [revision] is the same in two drafts only if they are
 * @property {string[]} [applied] the latest changes, so that none is applied twice
 */

/**
 * @typedef {object} Edit
 * @property {FlatTree} before
 * @property {FlatTree} after
 * @property {string} label says what was done, as in "Delete Nf3"
 * @property {number[][]} paths lead to the move on view, before and after
 * @property {string} [burst] edits in a row that share one are undone together
 * @property {Report} [report]
 */

/** @typedef {{id: string, over?: string, action: Edit | "undo" | "redo"}} Change over is the revision that it was made on */

/**
 * Puts items in place of a stretch of a draft's outline, and brings back its text if a review added tags.
 * @typedef {Pick<Edit, "label" | "paths" | "burst" | "report"> & {at: number, end: number, items: FlatMove[], pgn?: string}} Step
 */

const mostSteps = 1000;
const remembered = 200;

/**
 * @param {Draft} draft
 * @param {Change} change
 * @returns {Draft}
 */
export function apply(draft, { id, over, action }) {
  if (draft.applied?.includes(id)) return draft;
  return {
    ...(typeof action === "string" ? retrace(draft, action) : edit(draft, action)),
    revision: over === draft.revision ? id : `${id} merged`,
    applied: [...(draft.applied ?? []), id].slice(-remembered),
  };
}

/**
 * @param {Draft} draft
 * @param {"undo" | "redo"} way
 * @returns {Draft}
 */
function retrace(draft, way) {
  const opposite = way === "undo" ? "redo" : "undo";
  const steps = draft[way] ?? [];
  const step = steps.at(-1);
  if (!step) return draft;
  const next = take(draft, step);
  const back = stepTo(draft, next, { label: step.label, paths: step.paths.toReversed() });
  return { ...next, [way]: steps.slice(0, -1), [opposite]: [...(draft[opposite] ?? []), back] };
}

/**
 * @param {Draft} draft
 * @param {Edit} edit
 * @returns {Draft}
 */
function edit(draft, { before, after, label, paths, burst, report }) {
  const tree = sameGame(before, draft.tree) ? after : merge(before, after, draft.tree);
  // A review's figures are those of the moves that it saw.
  const [seen, now] = [report ? after : draft.tree, tree].map((flat) => new Tree(flat).mainLine);
  const next = { ...draft, tree, report: seen.every((move, ply) => move.fen === now[ply]?.fen) ? (report ?? draft.report) : undefined };
  const undo = [...(draft.undo ?? [])];
  const start = burst && undo.at(-1)?.burst === burst ? take(draft, /** @type {Step} */ (undo.pop())) : draft;
  return { ...next, undo: [...undo, stepTo(start, next, { label, paths, burst })].slice(-mostSteps), redo: [] };
}

/**
 * Returns the step that leads to one draft from another.
 * @param {Draft} to
 * @param {Draft} from
 * @param {Pick<Step, "label" | "paths" | "burst">} about
 * @returns {Step}
 */
function stepTo(to, from, about) {
  const pgn = to.tree.pgn === from.tree.pgn ? undefined : to.tree.pgn;
  return { ...about, ...difference(outline(from.tree), outline(to.tree), alike), report: to.report, pgn };
}

/**
 * @param {Draft} draft
 * @param {Step} step
 * @returns {Draft}
 */
function take(draft, { at, end, items, report, pgn = draft.tree.pgn }) {
  const old = outline(draft.tree);
  /** @type {number[]} the index of the latest node at each depth */
  const latest = [];
  const nodes = old.slice(0, at).concat(items, old.slice(end)).map((node, i) => {
    latest[node.parent + 1] = i;
    return { ...node, parent: latest[node.parent] ?? -1 };
  });
  return { ...draft, tree: { ...draft.tree, pgn, nodes }, report };
}

/**
 * Lists a game's nodes with the depth of each parent in place of its index, so
 * that a small edit changes few of them.
 * @param {FlatTree} tree
 */
function outline(tree) {
  const { nodes } = new Tree(tree).flatten();
  for (const node of nodes.slice(1)) node.parent = nodes[node.parent].parent + 1;
  return nodes;
}
