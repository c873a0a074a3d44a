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
	w.probeTable(&n)
	if kind != pvNode && n.tableBound.settles(n.tableScore, n.beta) || kind == pvNode && provesMate(n.tableScore, n.tableBound) {
		return n.tableScore
	}
	f.wasPV = n.entry.wasPV()

	w.evaluate(&n)
	if !n.inCheck {
		if n.estimate >= n.beta {
			if n.entry == 0 {
				w.store(&n, position.NoMove, 0, noBound, evalOnlyDepth)
			}
			return soften(n.estimate, n.beta)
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
		n.best, bound = soften(n.best, n.beta), Lower
	}
	w.store(&n, n.bestMove, n.best, bound, 0)
	return n.best
}

// searchCaptures tries the noisy moves, and in check as many quiet ones as it
// takes to find an escape.
func (w *worker) searchCaptures(n *node) {
	w.resolveTableMove(n)
	if n.inCheck {
		n.picker.start(n.tableMove, position.NoMove)
	} else {
		n.picker.startNoisy(n.tableMove)
	}
	n.moveCount = 0
	for m := n.picker.next(w, n.frame); m != position.NoMove; m = n.picker.next(w, n.frame) {
		n.moveCount++
		w.foresee(m)
		if n.best > provenLoss && w.pruneCapture(n, m) {
			continue
		}
		w.make(n.frame, w.describe(m))
		score := -w.quiesce(n.next, -n.beta, -n.alpha, n.kind)
		w.pos.Unmake(m)
		if w.stopped || n.accept(m, score) {
			return
		}
		if n.best > provenLoss {
			n.picker.skipQuiets()
		}
	}
}

// pruneCapture drops a capture that comes late, cannot win enough to reach alpha,
// or loses material. Recaptures, promotions and checks face only the last test.
func (w *worker) pruneCapture(n *node, m position.Move) bool {
	p := &w.params
	last := n.prev.played.Move
	if !n.inCheck && (m.To() != last.To() || last == position.NoMove) && m.Promotion() == position.NoKind {
		hope := n.staticEval + p.QuiescenceMargin
		withVictim := hope + w.rules.Values[m.Captured()]*p.MaterialWorth/16
		switch {
		case n.moveCount > p.QuiescenceMoves:
			if !w.pos.GivesCheck(m) {
				return true
			}
		case withVictim <= n.alpha:
			if !w.pos.GivesCheck(m) {
				n.best = max(n.best, withVictim)
				return true
			}
		case hope <= n.alpha:
			if w.pos.Exchange(m, 1) {
				return false
			}
			if !w.pos.GivesCheck(m) {
				n.best = max(n.best, hope)
				return true
			}
		}
	}
	return !w.pos.Exchange(m, -p.QuiescenceExchange)
}
