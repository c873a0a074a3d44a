package search

import "halftwist/position"

// search returns the score of the current position, whose frame is f: exact if
// it lies between alpha and beta, and otherwise a bound.
func (w *worker) search(f *frame, alpha, beta, depth int, kind nodeKind) int {
	if depth <= 0 {
		return w.quiesce(f, alpha, beta, kind)
	}
	var n node
	w.enter(&n, f, alpha, beta, kind)
	n.depth, n.ceiling = min(depth, MaxDepth), infinity
	if w.interrupted() {
		return 0
	}

	// What is known already: the rules, the TT, the endgame tables.
	if !n.isRoot() {
		if score, ok := w.applyRules(&n); ok {
			return score
		}
	}
	if f.excluded == position.NoMove {
		w.probeTT(&n)
		f.ttPv = kind == pvNode || n.entry.ttPv()
		if w.ttCutoff(&n) {
			return n.ttScore
		}
		if int(w.state.Pieces) <= w.probePieces && !n.isRoot() {
			if score, ok := w.probeEndgame(&n); ok {
				return score
			}
		}
		w.evaluate(&n)
		w.learnFromEvaluation(&n)
		w.reviseReduction(&n)
	}
	n.improving = n.isImproving()
	f.next.killer, f.next.next.cutoffs = position.NoMove, 0

	// Reasons to believe that the node will fail without a full search.
	mayPrune := kind != pvNode && !n.inCheck && f.excluded == position.NoMove
	if mayPrune {
		if w.razor(&n) {
			return w.quiesce(f, n.alpha, n.beta, kind)
		}
		if w.reverseFutility(&n) {
			return soften(n.estimate, n.beta, fullTrust/2)
		}
		if score, ok := w.nullMove(&n); ok {
			return score
		}
	}
	w.resolveTTMove(&n)
	w.reduceUnexplored(&n)
	if mayPrune {
		if score, ok := w.probCut(&n); ok {
			return score
		}
	}
	if score, ok := w.singular(&n); ok {
		return score
	}

	w.searchMoves(&n)
	if w.stopped {
		return 0
	}
	return w.conclude(&n)
}

// enter starts a visit to the position of frame f.
func (w *worker) enter(n *node, f *frame, alpha, beta int, kind nodeKind) {
	n.frame, n.alpha, n.beta, n.kind, n.inCheck = f, alpha, beta, kind, w.state.InCheck
	n.best, n.rawEval, f.pawnRow = -infinity, noScore, int(w.state.PawnKey%pawnRows)
	if kind == pvNode {
		f.pv = f.pv[:0]
		w.selDepth = max(w.selDepth, f.ply)
	}
}

// searchMoves tries the moves, most promising first, until one reaches beta.
func (w *worker) searchMoves(n *node) {
	tried := &n.tried
	n.moveCount, tried.count = 0, 0
	n.picker.start(n.ttMove, n.killer)
	for m := n.picker.next(w, n.frame); m != position.NoMove; m = n.picker.next(w, n.frame) {
		if m == n.excluded || (n.isRoot() && !w.admitRootMove(n, m)) {
			continue
		}
		n.moveCount++
		move := w.describe(m)
		history, reduction := w.history.of(n.frame, move), w.baseReduction(n)
		if w.pruneMove(n, m, history, reduction) {
			continue
		}

		nodesBefore := w.nodes
		w.make(n.frame, move)
		score := w.searchMove(n, m, history, reduction)
		w.pos.Unmake(m)
		if w.stopped {
			return
		}
		if n.isRoot() {
			w.recordRootMove(n, m, score, w.nodes-nodesBefore)
		}

		if n.accept(m, score) {
			n.cutoffs++
			break
		}
		if m == n.bestMove {
			n.narrowAfterGain(score)
		}
		tried.add(move)
	}
	if n.bestMove != position.NoMove {
		w.learnFromBestMove(n, tried)
	}
}

// searchMove scores the move just made. Only the first gets the full window at
// once: the others must first beat alpha in a null window, and the late ones in
// a reduced search before that.
func (w *worker) searchMove(n *node, m position.Move, history, reduction int) int {
	depth := n.depth - 1 + when(m == n.ttMove, n.extension)
	score := infinity
	switch {
	case n.moveCount > 1 && n.depth >= w.params.LMRDepth:
		score, depth = w.searchReduced(n, depth, w.adjustReduction(n, m, history, reduction))
	case n.moveCount > 1 || n.kind != pvNode:
		score = -w.search(n.next, -n.alpha-1, -n.alpha, depth, n.kind.child())
	}
	if n.kind == pvNode && score > n.alpha {
		// Quiescence would drop a line that the TT knows to be deep or a mate.
		if m == n.ttMove && (n.entry.depth() > 1 || decisive(n.ttScore)) && n.ply < 2*w.rootDepth {
			depth = max(depth, 1)
		}
		score = -w.search(n.next, -n.beta, -n.alpha, depth, pvNode)
	}
	return score
}

// accept takes in a move's score, and reports whether it reaches beta.
func (n *node) accept(m position.Move, score int) bool {
	n.best = max(n.best, score)
	if score <= n.alpha {
		return false
	}
	n.bestMove = m
	if n.kind == pvNode {
		n.extendPV(m)
	}
	if score >= n.beta {
		return true
	}
	n.alpha = score
	return false
}

// conclude turns the result of the moves into the node's score, and records it.
func (w *worker) conclude(n *node) int {
	if n.excluded != position.NoMove {
		if n.moveCount == 0 {
			return n.alpha
		}
		return n.best
	}
	if n.moveCount == 0 {
		return w.stuck(n)
	}

	bound := Exact
	switch {
	case n.best >= n.beta:
		bound = Lower
	case n.bestMove == position.NoMove:
		bound = Upper
		n.ttPv = n.ttPv || n.prev.ttPv
		w.learnFromFailLow(n)
	}
	n.best = min(n.best, n.ceiling)
	if !n.isRoot() || w.lineIndex == 0 {
		w.store(n, n.bestMove, n.best, bound, n.depth)
	}
	w.learnCorrection(n, bound)
	return n.best
}
