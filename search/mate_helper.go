package search

import (
	"iter"

	"halftwist/eval"
	"halftwist/position"
)

// mateHelperFromNodes spares the shortest searches the cost of starting a mate helper.
const mateHelperFromNodes = 1000

// mateHelper looks for mates that the evaluation hides. A network in a won position
// goes after material, and shuns the sacrifice or the quiet move that mates. So
// while one side is hemmed in or far behind, the leader gives half of its nodes to
// a second worker, whose evaluation sees little but how hemmed in that side is.
// The others learn nothing from it but the mates that it proves.
type mateHelper struct {
	*worker
	mateEvaluator eval.MateEvaluator
	root          position.Position
	// attacker is the side that the worker's history has learned to mate for.
	attacker position.Color

	// advance lets the worker run to its next poll, and halt unwinds it. Both are
	// nil unless it has been started in this search.
	advance func() (struct{}, bool)
	halt    func()
	active  bool
}

func newMateHelper(rules *position.Rules, mateEvaluator eval.MateEvaluator, t *transpositionTable) *mateHelper {
	return &mateHelper{worker: newWorker(rules, mateEvaluator, t), mateEvaluator: mateEvaluator}
}

// decide starts, pauses or resumes the mate helper after an iteration of the leader.
func (s *mateHelper) decide(leader *worker) {
	us, score := leader.state.Turn, leader.findings[0].score
	ours, theirs := s.hope(leader, us, score), s.hope(leader, us.Other(), -score)
	if s.active = max(ours, theirs) > leader.params.MateHelperHope && leader.nodes >= mateHelperFromNodes; !s.active {
		return
	}
	attacker := us
	if theirs > ours {
		attacker = us.Other()
	}
	if s.halt == nil || attacker != s.attacker {
		s.start(leader.job, attacker)
	}
}

// hope rates a side's chances of a mate by the root's promise, and by a winning
// score. A losing score says little, as it may be the price of the mate.
func (s *mateHelper) hope(leader *worker, side position.Color, score int) int {
	const mostForLead = 500
	if score >= provenWin {
		return infinity
	}
	return s.mateEvaluator.Promise(s.root, side) + clamp((score-leader.params.MateHelperLead)/2, 0, mostForLead)
}

func (s *mateHelper) start(j *job, attacker position.Color) {
	s.stop()
	if attacker != s.attacker {
		s.history.clear()
	}
	s.attacker, s.salt = attacker, 1+uint64(attacker)
	s.mateEvaluator.Attack(attacker)
	s.begin(j, s.root)
	s.probePieces, s.findings = 0, s.findings[:1]
	s.stopPassing() // a hemmed-in side is often in zugzwang
	s.params.correctMore()
	s.advance, s.halt = iter.Pull(func(yield func(struct{}) bool) {
		s.pause = yield
		s.deepen()
	})
	s.active = true
}

// correctMore suits a crude evaluation, most of whose knowledge is its correction.
// The terms that take a correction as a sign of doubt stay as large as they were.
func (p *tunables) correctMore() {
	const percent = 240
	for _, weight := range []*int{&p.PawnCorrection, &p.NonPawnCorrection, &p.MoveCorrection} {
		*weight = *weight * percent / 100
	}
	p.RFPDoubt, p.LMRDoubt = p.RFPDoubt*100/percent, p.LMRDoubt*100/percent
}

// takeTurn searches as much as the leader does between polls, on its account.
func (s *mateHelper) takeTurn(leader *worker) {
	turn := uint64(pollInterval)
	if limit := s.job.limits.Nodes; limit > 0 {
		turn = min(turn, limit-min(limit, leader.nodes))
	}
	before := s.nodes
	s.nextPoll = before + turn
	if turn > 0 {
		s.advance()
	}
	leader.nodes += s.nodes - before
}

func (s *mateHelper) stop() {
	if s.halt != nil {
		s.halt()
	}
	s.advance, s.halt, s.active = nil, nil, false
}

// finish ends the mate helper's search, and returns it in place of the chosen worker if
// it has a mate that the other has not caught up with.
func (s *mateHelper) finish(chosen *worker) *worker {
	started := s.halt != nil
	if s.stop(); !started || len(chosen.findings) > 1 || s.job.limits.Depth < MaxDepth || s.completedDepth == 0 {
		return chosen
	}
	if score := s.findings[0].score; isMate(score) && abs(score) > abs(chosen.findings[0].score) {
		return s.worker
	}
	return chosen
}

// shareMate stores a mate helper's mate where the other workers look, unless they know
// one as short. Its evaluation would mislead them.
func (w *worker) shareMate(n *node, m position.Move, score int, bound Bound, depth int) {
	if e := w.tt.probe(w.state.Key); !provesMate(e.score(), e.bound()) || abs(score) > abs(e.score()) {
		w.tt.store(w.state.Key, newEntry(m, bound, n.ttPv, max(depth, e.depth()), score, noScore))
	}
}
