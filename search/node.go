package search

import (
	"halftwist/eval"
	"halftwist/position"
)

// nodeKind is what a node is expected to do.
type nodeKind uint8

const (
	pvNode  nodeKind = iota // find an exact score
	cutNode                 // fail high
	allNode                 // fail low
)

// child returns the kind of a null-window search below a node of this kind.
func (k nodeKind) child() nodeKind {
	if k == cutNode {
		return allNode
	}
	return cutNode
}

// node is one visit to a position. A singular search visits the same position
// again, with the same frame but a node of its own.
type node struct {
	*frame
	alpha, beta, depth int
	kind               nodeKind
	inCheck            bool
	// improving is whether the mover stands better than at its last turn.
	improving bool

	entry entry
	// ttScore is the entry's score counted from the root. It has a meaning
	// only as far as ttBound says.
	ttScore int
	ttBound Bound
	// ttMove is the entry's move, once it is known to be legal.
	ttMove position.Move
	// extension is the extra depth that ttMove gets.
	extension int

	rawEval, correction int
	// estimate is the static evaluation, or the TT's score if that knows better.
	estimate int

	best     int
	bestMove position.Move
	// ceiling is the most that endgame tables allow best to be.
	ceiling int
}

func (n *node) isRoot() bool { return n.ply == 0 }

func (w *worker) draw() int { return w.draws[w.state.Turn&1] }

// applyRules settles a node by the rules alone, or narrows its window by them.
func (w *worker) applyRules(n *node) (int, bool) {
	state := w.state
	if int(state.HalfmoveClock) >= w.rules.NoProgressPlies && !w.pos.HasMoves() {
		return w.stuck(n), true
	}
	if int(state.HalfmoveClock) >= w.rules.NoProgressPlies || state.Dead || (state.Reversible >= 4 && w.pos.Repeats(n.ply)) {
		return w.draw(), true
	}
	// Where stalemate is no draw, trusting the evaluation would hide it.
	if w.rules.StalemateShare != position.Draw && state.NonPawnPieces[state.Turn&1] == 0 && !w.pos.HasMoves() {
		return w.stuck(n), true
	}
	if n.ply >= maxPly {
		return when(!n.inCheck, w.evaluator.Evaluate(w.changes[:n.ply])), true
	}

	// No mate from here can beat one already found nearer the root.
	n.alpha, n.beta = max(n.alpha, -mate+n.ply), min(n.beta, mate-n.ply-1)
	// A side that can repeat a position need not settle for less than a draw.
	if state.Reversible >= 3 && n.alpha < w.draw() && w.pos.CanRepeat(n.ply) {
		n.alpha = w.draw()
	}
	return n.alpha, n.alpha >= n.beta
}

// stuck scores a position with no legal move.
func (w *worker) stuck(n *node) int {
	switch {
	case n.inCheck:
		return -mate + n.ply
	case w.rules.StalemateShare == position.Draw:
		return w.draw()
	}
	return w.shares[w.rules.StalemateShare.Other()]
}

// probeTT loads what earlier visits found. The TT counts proven results
// from the position itself, which may now lie at another ply, and too near the
// no-progress limit to reach them.
func (w *worker) probeTT(n *node) {
	w.prefetchCorrections(n.frame)
	// The entry is still on its way from memory, so work that is likely to be needed goes
	// first: the threats, or below an unexplored node, where the TT nearly always misses, all
	// of the evaluation.
	if n.prev.unexplored && !n.inCheck {
		n.rawEval = w.evaluator.Evaluate(w.changes[:n.ply])
	} else {
		w.pos.Threats()
	}
	n.entry = w.tt.probe(w.state.Key ^ w.salt)
	n.unexplored = n.entry.depth() <= evalOnlyDepth
	n.ttScore, n.ttBound = n.entry.score(), n.entry.bound()
	if !decisive(n.ttScore) {
		return
	}
	if isMate(n.ttScore) && mate-abs(n.ttScore) > w.rules.NoProgressPlies-int(w.state.HalfmoveClock) {
		n.ttBound = noBound
	}
	n.ttScore -= towardResult(n.ttScore, n.ply)
}

// store records a result, but never an estimate in place of a proven mate, which
// a shallower search would otherwise make the engine forget.
func (w *worker) store(n *node, m position.Move, score int, bound Bound, depth int) {
	if provesMate(n.ttScore, n.ttBound) && !isMate(score) {
		return
	}
	if decisive(score) {
		score += towardResult(score, n.ply)
	}
	w.tt.store(w.state.Key^w.salt, newEntry(m, bound, n.ttPv, depth, score, n.rawEval))
	if w.salt != 0 && provesMate(score, bound) {
		w.shareMate(n, m, score, bound, depth)
	}
}

// towardResult returns what a proven score gains by being plies nearer its result.
func towardResult(score, plies int) int {
	if score < 0 {
		return -plies
	}
	return plies
}

// evaluate sets the node's static evaluation and its estimate. The TT keeps
// the raw evaluation, because the correction and the clock both move on.
func (w *worker) evaluate(n *node) {
	if n.inCheck {
		n.staticEval, n.estimate = noScore, noScore
		return
	}
	if n.rawEval == noScore && n.entry != 0 {
		n.rawEval = n.entry.rawEval()
	}
	if n.rawEval == noScore {
		n.rawEval = w.evaluator.Evaluate(w.changes[:n.ply])
	}
	// An evaluator gives exactly zero for a known draw, which no like position may correct.
	if n.rawEval != 0 {
		n.correction = w.correction(n.frame)
	}
	// An advantage fades as the no-progress limit nears, which urges progress.
	faded := n.rawEval - n.rawEval*min(int(w.state.HalfmoveClock), w.rules.NoProgressPlies)*w.fadePerPly/(1<<16)
	n.staticEval = clamp(faded+n.correction, -eval.Limit, eval.Limit)
	n.estimate = n.staticEval
	if !decisive(n.ttScore) && n.ttBound.settles(n.ttScore, n.staticEval) {
		n.estimate = n.ttScore
	}
}

// isImproving compares the evaluation with that of the mover's last turn out of check.
func (n *node) isImproving() bool {
	earlier := n.prev.prev
	if earlier.staticEval == noScore {
		earlier = earlier.prev.prev
	}
	return !n.inCheck && n.staticEval > earlier.staticEval
}
