package search

import (
	"sync/atomic"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search/internal/keys"
)

const (
	// maxPly is the furthest that a line goes from the root.
	maxPly = eval.MaxLine - 8
	// pollInterval is the number of nodes between looks at the limits.
	pollInterval = 256
	// firstIterationNodes is how far the first iteration may overrun a limit:
	// enough to finish in any but a contrived position.
	firstIterationNodes = 8192
)

// worker is one thread of the search.
type worker struct {
	pos       position.Position
	state     *position.State
	rules     *position.Rules
	evaluator eval.Evaluator
	tt        *transpositionTable
	job       *job
	// index counts the threads from the leader, which has 0.
	index int

	nodes, nextPoll, tableHits uint64
	stopped                    bool
	selDepth                   int
	// probePieces is the most pieces with which to ask the endgame tables, and probeDepth
	// the least depth at which to ask with so many.
	probePieces, probeDepth int
	// draws is the worth of a draw to each side, with contempt.
	draws [2]int
	// lastTurnScore is what the search found two plies before the root, or noScore.
	lastTurnScore int
	// shares is the score of each result between a loss and a win.
	shares [position.Win]int
	// fadePerPly is the part of the evaluation, in 65536ths, that each ply
	// without progress takes away.
	fadePerPly int

	// Only a mate helper has these. salt sets its entries in the TT apart, and pause
	// hands control back to the leader, and reports whether to go on.
	salt  uint64
	pause func(struct{}) bool

	params  tunables
	history history
	root
	changes [eval.MaxLine]position.Change
	frames  [maxPly + 3]frame

	// published is what other threads may read.
	published struct{ nodes, tableHits atomic.Uint64 }
}

// frame is what one ply of the current line shows to the plies around it.
type frame struct {
	ply        int
	prev, next *frame
	// staticEval is the corrected evaluation, or noScore in check.
	staticEval int
	// pawnRow places the position's pawns in the pawn history.
	pawnRow int
	// played is the move being searched; its Move is NoMove for a null move.
	played playedMove
	// moveCount counts the moves considered so far, played included.
	moveCount int
	// reduction is by how much played is being searched short.
	reduction int
	// cutoffs counts the beta cutoffs at this ply under the same grandparent.
	cutoffs int
	killer  position.Move
	// excluded is the move that a singular search leaves out.
	excluded position.Move
	ttPv     bool
	// unexplored is whether the TT knew of no search from here.
	unexplored bool
	picker     picker
	tried      triedMoves
	pv         []position.Move
}

func newWorker(rules *position.Rules, evaluator eval.Evaluator, t *transpositionTable) *worker {
	w := &worker{rules: rules, evaluator: evaluator, tt: t, fadePerPly: 1 << 15 / rules.NoProgressPlies}
	w.history.allocate(rules)
	for share := position.Quarter; share < position.Win; share++ {
		w.shares[share] = shareScore(share)
	}

	// Looking back from the root, however far, finds a frame with no move.
	before := &frame{staticEval: noScore}
	before.prev = before
	// The padding keeps the plies' lists from all falling in the same cache sets.
	stride := rules.MaxMoves + keys.Slack + 48
	moves := make([]position.Move, len(w.frames)*stride)
	losing, scored, ratings := make([]position.Move, len(moves)), make([]int32, len(moves)), make([]int32, len(moves))
	for ply := range w.frames {
		f, from, to := &w.frames[ply], ply*stride, (ply+1)*stride
		f.ply, f.prev, before.next = ply, before, f
		f.picker = picker{moves: moves[from:to], keys: scored[from:to], ratings: ratings[from:to], losing: losing[from:to]}
		f.pv = make([]position.Move, 0, len(w.frames)-ply)
		before = f
	}
	return w
}

// begin readies the worker for a search of pos.
func (w *worker) begin(j *job, pos position.Position) {
	w.lastTurnScore = noScore
	if w.completedDepth > 0 && pos.State().Ply == w.state.Ply+2 {
		w.lastTurnScore = w.findings[0].score
	}
	w.job, w.params, w.pos = j, j.setup.Params.tuned, pos.Clone()
	if j.limits.Mate > 0 {
		w.stopPassing() // composed mates often turn on zugzwang
		w.params.AlikeDepth = 0
	}
	w.state = w.pos.State()
	w.evaluator.Reset(w.pos)
	w.nodes, w.nextPoll, w.tableHits, w.stopped = 0, 0, 0, false
	w.publish()
	for i := range w.frames {
		w.frames[i].killer, w.frames[i].cutoffs = position.NoMove, 0
	}

	contempt := clamp(int(j.setup.Params.FromCentipawns(j.limits.Contempt)), -eval.Limit, eval.Limit)
	w.draws[w.state.Turn], w.draws[w.state.Turn.Other()] = -contempt, contempt
	w.probePieces, w.probeDepth = j.probePieces(), j.probeDepth()
	w.resetRoot(j)
}

func (w *worker) publish() {
	w.published.nodes.Store(w.nodes)
	w.published.tableHits.Store(w.tableHits)
}

// interrupted reports whether the search must unwind. From then on, scores mean
// nothing and nothing may be learned from them.
func (w *worker) interrupted() bool {
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	return w.stopped
}

func (w *worker) poll() {
	if w.pause != nil {
		w.stopped = w.stopped || !w.pause(struct{}{})
		return
	}
	if s := w.job.mateHelper; w == w.job.leader() && s != nil && s.active && !w.stopped {
		s.takeTurn(w)
	}
	w.publish()
	w.nextPoll = w.nodes + pollInterval
	if limit := w.job.limits.Nodes; limit > w.nodes {
		w.nextPoll = min(w.nextPoll, limit)
	}
	needsMove := w == w.job.leader() && w.completedDepth == 0 && w.nodes < firstIterationNodes
	w.stopped = !needsMove && w.job.mustStop()
}

// prefetch starts to load the entry that a move leads to. That takes longer than
// making the move, so it begins even before the move has survived pruning.
func (w *worker) prefetch(m position.Move) { w.tt.prefetch(w.pos.KeyAfter(m)) }

// make plays a move from the ply of f.
func (w *worker) make(f *frame, m playedMove) {
	w.nodes++
	f.played = m
	w.pos.Make(m.Move, &w.changes[uint8(f.ply)])
}

// extendPV makes m, and the best line after it, the best line from f.
func (f *frame) extendPV(m position.Move) {
	f.pv = append(append(f.pv[:0], m), f.next.pv...)
}
