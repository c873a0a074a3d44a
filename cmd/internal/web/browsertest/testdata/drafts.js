async () => {
  const { apply } = await import("/static/js/analysis/draft.js");
  const { sameGame } = await import("/static/js/analysis/merge.js");
  const { cut, promote, Tree } = await import("/static/js/analysis/tree.js");
  let [seed, serial] = [1, 0];
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const wordsOf = ({ nodes }) => nodes.flatMap(({ comment = "" }) => comment.split(" ")).filter(Boolean);

  const randomChange = (draft) => {
    const tree = new Tree(draft.tree);
    const before = tree.flatten();
    let move = tree.root;
    while (move.replies.length && below(5)) move = move.replies[below(move.replies.length)];
    const kind = below(8);
    if (kind === 0) cut(move);
    else if (kind === 1) promote(move);
    else if (kind < 5) move.replies.push({ uci: "abc"[below(3)], fen: "", parent: move, replies: [] });
    else move.comment = (below(2) ? [move.comment, `w${serial++}`] : [`w${serial++}`, move.comment]).join(" ").trim();
    return { id: `${serial++}`, over: draft.revision, action: { before, after: tree.flatten(), label: "", paths: [[], []] } };
  };

  for (let round = 0; round < 100; round++) {
    let stored = { index: 0, tree: { nodes: [{ fen: "", parent: -1 }] } };
    const history = [stored.tree];
    for (let turn = 0; turn < 15; turn++) {
      // Two tabs each change the same draft, and one of the changes arrives twice.
      const [base, changes] = [stored.tree, [randomChange(stored), randomChange(stored)]];
      for (const change of changes) history.push((stored = apply(stored, change)).tree);
      stored = apply(stored, changes[0]);
      const [a, b] = changes.map(({ action }) => wordsOf(action.after));
      const wanted = [...a, ...b].filter((word) => !wordsOf(base).includes(word) || (a.includes(word) && b.includes(word)));
      const lost = wanted.filter((word) => !wordsOf(stored.tree).includes(word));
      if (lost.length) throw new Error(`round ${round}, turn ${turn} lost ${lost}`);
    }
    for (const [action, trees] of [["undo", history.toReversed()], ["redo", history]]) {
      for (const tree of trees.slice(1)) {
        stored = apply(stored, { id: `${serial++}`, action });
        if (!sameGame(stored.tree, tree)) throw new Error(`round ${round}: ${action} gave another game`);
      }
    }
  }
}
