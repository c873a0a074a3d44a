package search

import (
	"slices"
	"time"

	"halftwist/eval"
	"halftwist/position"
)

// quietPeriod is how long a search reports nothing but finished iterations.
const quietPeriod = 3 * time.Second

// finding is what one iteration made of a root move.
type finding struct {
	score           int
	bound           Bound
	depth, selDepth int
	verdict         eval.Verdict
	pv              []position.Move
}

type rootMove struct {
	finding
	move position.Move
	rank int
	// order sorts the moves after a pass: the score, if that pass found one.
	order int
	// average smooths the scores of successive passes.
	average int
	nodes   uint64
}

// root is a worker's view of the moves that it chooses among.
type root struct {
	// moves has the finished lines of this iteration first, best first.
	moves []rootMove
	// candidates is the part of moves that competes for the line under way.
	candidates []rootMove
	// lineIndex counts the lines of this iteration that are finished.
	lineIndex int
	// findings is the MultiPV set to answer with if the search stops now.
	findings                  []finding
	rootDepth, completedDepth int
}

// allowedMoves returns the legal moves that Limits.Moves leaves.
func allowedMoves(pos position.Position, only []position.Move) []position.Move {
	legal := position.LegalMoves(pos)
	listed := slices.DeleteFunc(slices.Clone(legal), func(m position.Move) bool { return !slices.Contains(only, m) })
	if len(listed) == 0 {
		return legal
	}
	return listed
}

// listRootMoves finds the moves to choose among, and has the tables rank them.
func (j *job) listRootMoves(pos position.Position) {
	allowed := allowedMoves(pos, j.limits.Moves)
	// This order decides only if even the first iteration is cut short.
	values := &pos.Rules().Values
	slices.SortStableFunc(allowed, func(a, b position.Move) int { return values[b.Captured()] - values[a.Captured()] })
	j.rootMoves = unranked(allowed)
	j.ranked = j.rank(pos, j.rootMoves)
}

func (r *root) resetRoot(j *job) {
	r.completedDepth = 0
	r.moves = slices.Grow(r.moves[:0], len(j.rootMoves))[:len(j.rootMoves)]
	for i, m := range j.rootMoves {
		unsearched := finding{bound: Exact, depth: 1, selDepth: 1, verdict: m.Verdict, pv: append(r.moves[i].pv[:0], m.Move)}
		r.moves[i] = rootMove{finding: unsearched, move: m.Move, rank: m.Rank, average: noScore}
	}
	lines := min(max(j.limits.MultiPV, 1), len(r.moves))
	r.findings = slices.Grow(r.findings[:0], lines)[:lines]
	r.keepFindings()
}

// improvise makes the best of a first iteration that was cut short. Moves that it
// did not reach get the static evaluation.
func (w *worker) improvise() {
	for i := range w.moves {
		if move := &w.moves[i]; move.average == noScore {
			move.score, move.order = when(!w.state.InCheck, w.frames[0].staticEval), -infinity
		}
	}
	sortRootMoves(w.moves)
	w.keepFindings()
}

func (r *root) keepFindings() {
	for i := range r.findings {
		r.findings[i].set(&r.moves[i].finding)
	}
}

func (f *finding) set(other *finding) {
	own := f.pv[:0]
	*f = *other
	f.pv = append(own, other.pv...) //nolint:gocritic // own is f's old buffer
}

// startLine picks the candidates for a line: the best rank that has moves left.
func (r *root) startLine(index int) {
	end := index + 1
	for end < len(r.moves) && r.moves[end].rank == r.moves[index].rank {
		end++
	}
	r.lineIndex, r.candidates = index, r.moves[index:end]
}

func (r *root) candidate(m position.Move) *rootMove {
	for i := range r.candidates {
		if r.candidates[i].move == m {
			return &r.candidates[i]
		}
	}
	return nil
}

func sortRootMoves(moves []rootMove) {
	slices.SortStableFunc(moves, func(a, b rootMove) int {
		if a.rank != b.rank {
			return b.rank - a.rank
		}
		return b.order - a.order
	})
}

// admitRootMove reports whether m is a candidate, and announces it if so.
func (w *worker) admitRootMove(n *node, m position.Move) bool {
	if w.candidate(m) == nil {
		return false
	}
	if w.talkative() {
		w.job.send(Report{Depth: w.rootDepth, CurrentMove: m, CurrentMoveNumber: w.lineIndex + n.moveCount + 1})
	}
	return true
}

func (w *worker) talkative() bool {
	return w == w.job.leader() && w.job.report != nil && w.nodes > firstIterationNodes && w.job.elapsed() > quietPeriod
}

// recordRootMove notes what the search of one root move found and cost.
func (w *worker) recordRootMove(n *node, m position.Move, score int, nodes uint64) {
	move := w.candidate(m)
	move.nodes += nodes
	if score <= n.alpha && n.moveCount > 1 {
		return
	}
	move.order, move.score, move.depth, move.selDepth = score, score, w.rootDepth, w.selDepth
	if move.average == noScore || decisive(score) || decisive(move.average) {
		move.average = score
	}
	move.average = (move.average + score) / 2
	if score <= n.alpha {
		move.bound = Upper
		return
	}
	move.pv = append(append(move.pv[:0], m), n.next.pv...)
	move.bound = Exact
	if score >= n.beta {
		move.bound = Lower
	}
	w.adoptEarly(move)
}

// adoptEarly lets an unfinished iteration change the answer, when a move has
// proved better than the one that the last iteration chose. A loss waits, since
// the moves still to come may avoid it.
func (w *worker) adoptEarly(move *rootMove) {
	held := &w.findings[0]
	if len(w.findings) > 1 || move.score <= provenLoss {
		return
	}
	if move.bound == Exact || move.move != held.pv[0] {
		held.set(&move.finding)
	}
}
