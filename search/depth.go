package search

import (
	"math"

	"halftwist/position"
)

// onePly is the unit of reductions, which add up in fractions before rounding.
const onePly = 1024

// logarithms holds 32 ln(i), so that the product of two is in 1024ths.
var logarithms = func() (table [256]uint8) {
	for i := 1; i < len(table); i++ {
		table[i] = uint8(math.Round(32 * math.Log(float64(i))))
	}
	return table
}()

func logarithm(i int) int { return int(logarithms[uint8(min(i, len(logarithms)-1))]) }

// resolveTTMove finds the move to try first. After a collision of keys the
// entry's move may be illegal, and then there is none.
func (w *worker) resolveTTMove(n *node) {
	if n.isRoot() && w.completedDepth > 0 {
		n.ttMove = w.candidates[0].move
	} else if m := n.entry.move(); m != position.NoMove {
		n.ttMove = w.pos.Resolve(m)
	}
}

// reduceUnexplored is internal iterative reduction: a node that should have a
// best move, but for which the TT has none, gets a cheaper first visit.
func (w *worker) reduceUnexplored(n *node) {
	if n.depth >= w.params.IIRDepth && n.kind != allNode && n.ttMove == position.NoMove && n.excluded == position.NoMove {
		n.depth--
	}
}

// reviseReduction corrects the parent's reduction, which was set before this
// position had an estimate. A move that already looks good enough for the parent
// gets a ply back from a large reduction, and one that looks far short loses another.
func (w *worker) reviseReduction(n *node) {
	if n.prev.reduction < onePly || n.inCheck {
		return
	}
	switch shortBy := n.estimate - n.beta; {
	case shortBy < 0 && n.prev.reduction >= w.params.HindsightDeepen:
		n.depth++
	case shortBy > w.params.HindsightShorten && n.depth > 1:
		n.depth--
	}
}

// singular searches every move but the TT's, at half depth and against a
// slightly lower score. If all fall short, the node hangs on that one move, which
// is extended. If another reaches beta too, the node is cut (multicut); and if
// the move merely has rivals, it is reduced.
func (w *worker) singular(n *node) (int, bool) {
	const entrySlack, pvMargin = 3, 200
	p := &w.params
	if n.depth < p.SingularDepth || n.ttMove == position.NoMove || n.isRoot() || n.ply >= 2*w.rootDepth ||
		n.ttBound&Lower == 0 || n.entry.depth() < n.depth-entrySlack || decisive(n.ttScore) {
		return 0, false
	}
	target := n.ttScore - n.depth*p.SingularMargin*(1+when(n.ttPv && n.kind != pvNode, 1))/16
	kind := allNode
	if n.kind == cutNode {
		kind = cutNode
	}
	n.excluded = n.ttMove
	score := w.search(n.frame, target-1, target, (n.depth-1)/2, kind)
	n.excluded = position.NoMove

	switch shortfall := target - score - when(n.kind == pvNode, pvMargin); {
	case w.stopped:
		return 0, true
	case score < target:
		n.extension = 1 + when(shortfall > p.DoubleMargin, 1) +
			when(shortfall > p.TripleMargin && n.kind != pvNode && !n.ttMove.IsNoisy(), 1)
	case score >= n.beta && !decisive(score) && n.kind != pvNode:
		w.learnFromMulticut(n, score)
		return score, true
	case n.ttScore >= n.beta || n.kind == cutNode:
		n.extension = -2
	}
	return 0, false
}

// baseReduction is the late move reduction before anything is known of the move:
// the deeper the node and the later the move, the less likely it is to be best.
func (w *worker) baseReduction(n *node) int {
	return w.params.LMRBase + w.params.LMRGrowth*logarithm(n.depth)*logarithm(n.moveCount)/1024
}

// adjustReduction weighs the signs that the move just made matters more, or less.
func (w *worker) adjustReduction(n *node, m position.Move, history, reduction int) int {
	const manyCutoffs, mostSurplus, mostShortfall = 3, 100, 200
	p := &w.params
	if m.IsNoisy() {
		reduction += when(n.picker.givingLosers(), p.LMRLosing) - p.LMRNoisy - history*p.LMRNoisyHistory/1024
	} else {
		reduction += when(n.ttMove.IsNoisy(), p.LMRNoisyBest) - when(m == n.killer, p.LMRKiller)
		reduction -= history*p.LMRHistory/1024 + w.policy(n)*p.PolicyReduction
		reduction += when(!n.inCheck, clamp(n.alpha-n.staticEval, -mostSurplus, mostShortfall)*p.LMRShortfall/16)
	}
	if n.ttPv {
		reduction -= p.LMRTTPv + when(n.kind == pvNode, p.LMRPV) + when(n.entry.depth() >= n.depth, p.LMRDeepEntry) +
			when(n.ttBound != noBound && n.ttScore > n.alpha, p.LMRGoodEntry) + when(n.isRoot(), p.LMRRoot)
	}
	if n.kind == cutNode {
		reduction += p.LMRCutNode + when(n.ttMove == position.NoMove, p.LMRNoTTMove)
	}
	return reduction + when(!n.improving, p.LMRWorsening) + when(n.next.cutoffs >= manyCutoffs, p.LMRCutoffs) -
		when(w.state.InCheck, p.LMRCheck) - abs(n.correction)*p.LMRDoubt/16
}

// searchReduced searches a late move short, and again in full if it beats alpha.
// How clearly it did so moves the full depth by a ply, which is also returned.
func (w *worker) searchReduced(n *node, depth, reduction int) (score, fullDepth int) {
	reduced := clamp(depth-reduction/onePly, 1, depth+when(n.kind != allNode, 1))
	n.reduction = reduction
	score = -w.search(n.next, -n.alpha-1, -n.alpha, reduced, cutNode)
	n.reduction = 0
	if score <= n.alpha || reduced >= depth {
		return score, depth
	}
	depth += when(score > n.best+w.params.DeeperMargin+2*depth, 1) - when(score < n.best+w.params.ShallowerMargin, 1)
	if depth > reduced {
		score = -w.search(n.next, -n.alpha-1, -n.alpha, depth, n.kind.child())
		w.learnFromResearch(n, depth)
	}
	return score, depth
}

// narrowAfterGain searches the remaining moves less deeply once one has raised
// alpha, since a second gain is rare.
func (n *node) narrowAfterGain(score int) {
	const from, to = 3, 14
	if n.depth >= from && n.depth <= to && !n.isRoot() && !decisive(score) {
		n.depth = max(n.depth-2, from-1)
	}
}
