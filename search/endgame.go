package search

import (
	"cmp"
	"slices"

	"halftwist/eval"
	"halftwist/position"
)

func unranked(moves []position.Move) []eval.RankedMove {
	ranked := make([]eval.RankedMove, len(moves))
	for i, m := range moves {
		ranked[i].Move = m
	}
	return ranked
}

// rank sorts moves by what the endgame tables make of them, if they cover pos.
func (j *job) rank(pos position.Position, moves []eval.RankedMove) bool {
	prober := j.setup.Prober
	if prober == nil || len(moves) == 0 || int(pos.State().Pieces) > prober.MaxPieces() || !prober.RankMoves(pos, moves) {
		return false
	}
	slices.SortStableFunc(moves, func(a, b eval.RankedMove) int { return cmp.Compare(b.Rank, a.Rank) })
	return true
}

// probePieces returns the most pieces with which to probe inside the tree. Once the
// root is ranked, verdicts without a distance would only make all moves look alike.
func (j *job) probePieces() int {
	if j.setup.Prober == nil || (j.ranked && !j.rootMoves[0].Verdict.Exact && !j.rootMoves[0].Unguided) {
		return 0
	}
	return j.setup.Prober.MaxPieces()
}

// probeDepth returns the least depth at which to probe with probePieces pieces.
func (j *job) probeDepth() int {
	if slow, ok := j.setup.Prober.(eval.CostlyProber); ok {
		return slow.MinDepth()
	}
	return 0
}

// verdictScore returns the score of a verdict on a position ply plies from the root.
func (w *worker) verdictScore(v eval.Verdict, ply int) int {
	win := tableWin - ply
	if v.Exact {
		win = max(mate-ply-v.Plies, slowMate)
	}
	switch v.Share {
	case position.Win:
		return win
	case position.Loss:
		return -win
	case position.Draw:
		return w.draw() + int(v.Edge)
	}
	return w.shares[v.Share]
}

// probeEndgame settles a node from the endgame tables. A win of unknown length
// is only a bound, so that a mate can still be found beyond it.
func (w *worker) probeEndgame(n *node) (int, bool) {
	const depthBonus = 6
	if int(w.state.Pieces) == w.probePieces && n.depth < w.probeDepth {
		return 0, false
	}
	verdict, ok := w.job.setup.Prober.Probe(w.pos)
	if !ok {
		return 0, false
	}
	w.tableHits++
	w.nextPoll = 0 // a probe may have waited for a disk, so look at the clock
	score, bound := w.verdictScore(verdict, n.ply), Exact
	switch {
	case verdict.Exact || !decisive(score):
	case score > 0:
		bound = Lower
	default:
		bound = Upper
	}
	if bound == Exact || (bound == Lower && score >= n.beta) || (bound == Upper && score <= n.alpha) {
		w.store(n, position.NoMove, score, bound, n.depth+depthBonus)
		return score, true
	}
	if n.kind == pvNode && bound == Lower {
		n.best, n.alpha = score, max(n.alpha, score)
	} else if n.kind == pvNode {
		n.ceiling = score
	}
	return 0, false
}

// shownScore prefers the tables' verdict on a root move to the search's score,
// unless that is unsure, or the search has found a mate to which the tables give
// no distance.
func (w *worker) shownScore(found *finding) int {
	if !w.job.ranked || (isMate(found.score) && !found.verdict.Exact) || w.job.rankedMove(found).Unsure {
		return found.score
	}
	return w.verdictScore(found.verdict, 0)
}

// rankedMove returns what the tables make of a finding's first move.
func (j *job) rankedMove(found *finding) eval.RankedMove {
	if j.ranked && len(found.pv) > 0 {
		for _, m := range j.rootMoves {
			if m.Move == found.pv[0] {
				return m
			}
		}
	}
	return eval.RankedMove{}
}

// tablesMove returns the next move of a mate that the tables know exactly, or NoMove.
func (w *worker) tablesMove() position.Move {
	if int(w.state.Pieces) > w.probePieces {
		return position.NoMove
	}
	moves := unranked(position.LegalMoves(w.pos))
	if !w.job.rank(w.pos, moves) || !moves[0].Verdict.Exact {
		return position.NoMove
	}
	return moves[0].Move
}
