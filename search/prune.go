package search

import "halftwist/position"

// ttCutoff reports whether an earlier search of the position can stand for this
// one. If it was a little too shallow, it must have cleared beta by a margin for
// each ply that it lacks. A shallow node that is cheap to search again takes only
// the result that was expected of it.
func (w *worker) ttCutoff(n *node) bool {
	const mostLacking, cheapDepth = 4, 4
	if n.kind == pvNode || !n.ttBound.settles(n.ttScore, n.beta) {
		return false
	}
	failsHigh, lacking := n.ttScore >= n.beta, n.depth-n.entry.depth()
	switch {
	case provesMate(n.ttScore, n.ttBound) && failsHigh == (n.ttScore > 0):
		return true // a mate holds at any depth
	case int(w.state.HalfmoveClock)+n.entry.depth() >= w.rules.NoProgressPlies:
		return false // from here that search would have met the no-progress limit
	case lacking > 0:
		return lacking <= mostLacking && !decisive(n.ttScore) && !decisive(n.beta) &&
			n.ttScore-n.beta >= w.params.ProbCutTT*(lacking+2)/(mostLacking+2)
	case n.depth <= cheapDepth && failsHigh != (n.kind == cutNode):
		return false
	}
	trusted := n.depth < w.params.TTCheckDepth || decisive(n.ttScore)
	if failsHigh || !trusted {
		w.resolveTTMove(n)
	}
	if failsHigh {
		w.learnFromTTCutoff(n)
	}
	return trusted || w.nextEntryAgrees(n)
}

// nextEntryAgrees reports that the position after the TT's move has not since been
// scored on the other side of beta, by way of another move order.
func (w *worker) nextEntryAgrees(n *node) bool {
	if n.ttMove == position.NoMove {
		return true
	}
	next := w.tt.probe(w.pos.KeyAfter(n.ttMove) ^ w.salt)
	return next.bound() == noBound || (-next.score() >= n.beta) == (n.ttScore >= n.beta)
}

// razor reports that the node is so far below alpha that only a capture could
// save it, which quiescence will find.
func (w *worker) razor(n *node) bool {
	return n.estimate < n.alpha-w.params.RazorBase-w.params.RazorMargin*n.depth*n.depth && !decisive(n.alpha)
}

// reverseFutility gives up on a shallow node that is so far above beta that the
// opponent is unlikely to catch up in the plies that remain.
func (w *worker) reverseFutility(n *node) bool {
	return !n.ttPv && n.depth <= w.params.RFPDepth && n.estimate >= n.beta && !decisive(n.beta) &&
		n.estimate-w.catchUp(n) >= n.beta
}

// catchUp is how much the opponent may yet gain. A large correction marks an
// evaluation that is often wrong, and endings and scores far from zero swing more. A late
// move of the opponent's is seldom as good as it needs, least of all if an answer is known.
func (w *worker) catchUp(n *node) int {
	const mostLead, mostLateness = 1000, 80
	p := &w.params
	margin := p.RFPBase + (p.RFPMargin+p.RFPGrowth*n.depth)*n.depth + p.RFPDoubt*abs(n.correction)/128 -
		when(n.improving, p.RFPImproving) - when(n.kind == cutNode, p.RFPCutNode)
	lead, lateness := min(abs(n.beta), mostLead), min(logarithm(n.prev.moveCount), mostLateness)
	scale := 1024 + lead*p.RFPLead/256 - lateness*p.RFPLate/32 -
		when(n.entry.move() != position.NoMove, p.RFPTTMove) - (int(w.state.Pieces)-usualPieces)*p.RFPPieces
	return max(margin, 0) * max(scale, 0) / 1024
}

// nullMove passes the turn: if a short search still reaches beta, a real move
// surely would. Zugzwang breaks that, so the mover needs a non-pawn piece, and a deep
// node must still find that real move, though in a shortened search.
func (w *worker) nullMove(n *node) (int, bool) {
	const mostSurplus = 3 * onePly
	p := &w.params
	if n.kind != cutNode || n.depth < p.NullDepth || n.estimate < n.beta || n.staticEval < n.beta+p.NullBase-p.NullMargin*n.depth ||
		n.prev.played.Move == position.NoMove || w.state.NonPawnPieces[w.state.Turn&1] == 0 || decisive(n.beta) {
		return 0, false
	}
	depth := n.depth - (p.NullReduction+p.NullPerDepth*n.depth+min(p.NullPerSurplus*(n.estimate-n.beta), mostSurplus))/onePly

	n.played, n.moveCount = playedMove{}, 0
	w.pos.MakeNull(&w.changes[n.ply])
	w.tt.prefetch(w.state.Key)
	score := -w.search(n.next, -n.beta, -n.beta+1, depth, allNode)
	w.pos.UnmakeNull()
	if score < n.beta || w.stopped {
		return 0, w.stopped
	}
	if n.depth >= p.NullVerifyDepth {
		n.depth = max(depth, n.depth/2)
		return 0, false
	}
	if decisive(score) {
		score = n.beta
	}
	return score, true
}

// stopPassing does without null moves for the rest of a search.
func (w *worker) stopPassing() { w.params.NullDepth = MaxDepth + 1 }

// probCut takes a capture that beats beta by a wide margin in a short search as
// proof that it beats beta in a full one.
func (w *worker) probCut(n *node) (int, bool) {
	const shortBy = 4
	p := &w.params
	raised := n.beta + p.ProbCutMargin - when(n.improving, p.ProbCutImproving)
	if n.depth < p.ProbCutDepth || decisive(n.beta) || (n.ttBound != noBound && n.ttScore < raised) {
		return 0, false
	}

	needed := (raised - n.staticEval) * 16 / p.MaterialWorth
	n.moveCount = 0
	n.picker.startNoisy(n.ttMove)
	for m := n.picker.next(w, n.frame); m != position.NoMove; m = n.picker.next(w, n.frame) {
		if !w.pos.SEE(m, needed) {
			continue
		}
		w.make(n.frame, w.describe(m))
		score := -w.quiesce(n.next, -raised, -raised+1, allNode)
		if score >= raised && n.depth > shortBy {
			score = -w.search(n.next, -raised, -raised+1, n.depth-shortBy, n.kind.child())
		}
		w.pos.Unmake(m)
		if w.stopped {
			return 0, true
		}
		if score >= raised {
			w.store(n, m, score, Lower, n.depth-shortBy+1)
			return score - when(!decisive(score), raised-n.beta), true
		}
	}
	return 0, false
}

// pruneMove reports whether a move is too unpromising to search. Nothing is
// pruned until some move has avoided a proven loss. The root drops only alike moves,
// and those only while the choice is of one move among all.
func (w *worker) pruneMove(n *node, m position.Move, history, reduction int) bool {
	if n.best <= provenLoss {
		return false
	}
	n.picker.noAlike = n.depth < w.params.AlikeDepth
	if n.isRoot() {
		n.picker.noAlike = n.picker.noAlike && len(w.findings) == 1 && len(w.job.limits.Moves) == 0
		return false
	}
	if w.everyMoveCounts() {
		return false
	}
	if w.enoughMoves(n) {
		n.picker.skipQuiets()
	}
	if m.IsNoisy() {
		return w.pruneNoisy(n, m, history)
	}
	return w.pruneQuiet(n, m, history, reduction)
}

// fewPieces is the size of the endings whose scores jump between a win and a draw.
const fewPieces = 6

// everyMoveCounts reports a king and pawns in such an ending. They have few moves,
// and often just one that draws.
func (w *worker) everyMoveCounts() bool {
	return w.state.Pieces <= fewPieces && w.state.NonPawnPieces[w.state.Turn&1] == 0
}

// enoughMoves is late move pruning: with good ordering, a quiet move far down
// the list of a shallow node is hardly ever best. It has more chance on a former
// best line, and the better the evaluation stands to alpha.
func (w *worker) enoughMoves(n *node) bool {
	const mostSurplus = 200
	p := &w.params
	limit := p.LMPBase + p.LMPGrowth*n.depth*n.depth/16
	if !n.improving && n.staticEval < n.beta {
		limit /= 2
	}
	surplus := when(!n.inCheck, clamp(n.staticEval-n.alpha, -mostSurplus, mostSurplus))
	scale := 1024 + when(n.ttPv, p.LMPTTPv) + surplus*p.LMPSurplus/16
	return n.moveCount*1024+512 >= limit*scale
}

// pruneQuiet drops a quiet move that has kept failing elsewhere, that cannot
// lift the evaluation to alpha (futility), or that gives material away.
func (w *worker) pruneQuiet(n *node, m position.Move, history, reduction int) bool {
	const historyDepth = 5
	p := &w.params
	if n.depth <= historyDepth && history < -p.HistoryPrune*n.depth {
		return true
	}
	depth := max(n.depth-(reduction-history*p.LMRHistory/1024)/onePly, 0)
	promise := w.policy(n)*p.PolicyFutility/16 + history*p.FutilityHistory/8192
	if hope := n.staticEval + p.FutilityBase + p.FutilityMargin*depth + promise; !n.inCheck && depth < p.FutilityDepth &&
		hope <= n.alpha && !w.pos.GivesCheck(m) {
		n.picker.skipQuiets()
		n.best = max(n.best, hope)
		return true
	}
	return !w.pos.SEE(m, -p.QuietSEE*depth*depth)
}

// pruneNoisy drops a losing capture when the mover is well below alpha, and any
// capture that loses more than the remaining depth could explain.
func (w *worker) pruneNoisy(n *node, m position.Move, history int) bool {
	const losingDepth, historyPerCentipawn = 6, 64
	p := &w.params
	if !n.picker.givingLosers() {
		return false
	}
	if !n.inCheck && n.depth < losingDepth && n.staticEval+p.LosingBase+p.LosingMargin*n.depth <= n.alpha && !w.pos.GivesCheck(m) {
		return true
	}
	return !w.pos.SEE(m, min(-p.NoisySEE*n.depth-history/historyPerCentipawn, 0))
}

// policy is by how much the board's rating of the current quiet move beats the usual
// one. A killer comes before any is rated, and counts as usual.
func (w *worker) policy(n *node) int {
	return when(n.picker.stage == giveQuiets, int(n.picker.rating)-w.params.PolicyUsual)
}
