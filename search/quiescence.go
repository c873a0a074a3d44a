package search

import "halftwist/position"

// quiesce plays out the captures at the end of a line, so that the evaluation is
// asked only about calm positions. A mover not in check may stand pat instead.
func (w *worker) quiesce(f *frame, alpha, beta int, kind nodeKind) int {
	var n node
	w.enter(&n, f, alpha, beta, kind)
	if w.interrupted() {
		return 0
	}
	if score, ok := w.applyRules(&n); ok {
		return score
	}
	w.probeTT(&n)
	if kind != pvNode && n.ttBound.settles(n.ttScore, n.beta) || kind == pvNode && provesMate(n.ttScore, n.ttBound) {
		return n.ttScore
	}
	f.ttPv = n.entry.ttPv()

	w.evaluate(&n)
	if !n.inCheck {
		if n.estimate >= n.beta {
			if n.entry == 0 {
				w.store(&n, position.NoMove, 0, noBound, evalOnlyDepth)
			}
			return soften(n.estimate, n.beta, w.params.QuiescenceTrust)
		}
		n.best, n.alpha = n.estimate, max(n.alpha, n.estimate)
	}

	w.searchCaptures(&n)
	bound := Upper
	switch {
	case w.stopped:
		return 0
	case n.best == -infinity:
		return w.stuck(&n)
	case n.best >= n.beta:
		n.best, bound = soften(n.best, n.beta, w.params.QuiescenceTrust), Lower
	}
	w.store(&n, n.bestMove, n.best, bound, 0)
	return n.best
}

// searchCaptures tries the noisy moves, and in check as many quiet ones as it
// takes to find an escape.
func (w *worker) searchCaptures(n *node) {
	w.resolveTTMove(n)
	if n.inCheck {
		n.picker.start(n.ttMove, position.NoMove)
	} else {
		n.picker.startNoisy(n.ttMove)
	}
	n.moveCount = 0
	for m := n.picker.next(w, n.frame); m != position.NoMove; m = n.picker.next(w, n.frame) {
		n.moveCount++
		if n.best > provenLoss && w.pruneCapture(n, m) {
			continue
		}
		w.make(n.frame, w.describe(m))
		score := -w.quiesce(n.next, -n.beta, -n.alpha, n.kind)
		w.pos.Unmake(m)
		if w.stopped || n.accept(m, score) {
			return
		}
		if n.best > provenLoss && !w.everyMoveCounts() {
			n.picker.skipQuiets()
		}
	}
}

// pruneCapture drops a capture whose exchange does not win what the node needs to
// reach alpha. A late one must also win something. A check may be worth more than
// what it takes, so it need only not lose.
func (w *worker) pruneCapture(n *node, m position.Move) bool {
	if w.state.Pieces <= fewPieces {
		return false // a capture may change the result, whatever the piece is worth
	}
	p := &w.params
	hope, needed := n.staticEval+p.QuiescenceMargin, -p.QuiescenceSEE
	if !n.inCheck {
		needed = max(needed, (n.alpha-hope)*16/p.MaterialWorth)
		if n.moveCount > p.QuiescenceMoves {
			needed = max(needed, 1)
		}
	}
	if w.pos.SEE(m, needed) || needed > -p.QuiescenceSEE && w.pos.GivesCheck(m) && w.pos.SEE(m, -p.QuiescenceSEE) {
		return false
	}
	if !n.inCheck {
		// The node's upper bound must allow for what the capture might have brought.
		n.best = max(n.best, min(hope+w.rules.Values[m.Captured()]*p.MaterialWorth/16, n.alpha))
	}
	return true
}
