package mating

import (
	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

type color = position.Color

// New returns an evaluator for finding mates.
func New() eval.MateEvaluator { return new(mateEvaluator) }

type mateEvaluator struct {
	reaches  [2]layout.Reach
	pieces   *layout.Layout
	state    *position.State
	attacker color
}

// Knows implements eval.Specialist.
func (*mateEvaluator) Knows(pos position.Position) bool {
	_, isBoard := pos.(layout.Board)
	return isBoard
}

// Promise implements eval.MateEvaluator. About one position in fifty from undecided games
// passes. A lone rook hardly ever mates.
func (*mateEvaluator) Promise(pos position.Position, attacker color) int {
	const usual, tooWeak = 170, 1000
	l := pos.(layout.Board).Layout()
	var reaches [2]layout.Reach
	l.FindReaches(&reaches)
	return pressure(l, attacker, &reaches) - usual - tooWeak*layout.One(l.Force(attacker) <= 1)
}

// Attack implements eval.MateEvaluator.
func (e *mateEvaluator) Attack(attacker color) { e.attacker = attacker }

// Reset implements eval.Evaluator.
func (e *mateEvaluator) Reset(root position.Position) {
	e.pieces, e.state = root.(layout.Board).Layout(), root.State()
}

// Evaluate implements eval.Evaluator. Sliders arrive from anywhere, so only the king
// gains by coming nearer. There are few pieces to mate with, and each counts.
func (e *mateEvaluator) Evaluate([]position.Change) int {
	const aboveDraw, perStepApart, perOwnPoint, perTheirPoint = 4000, 4, 40, 40
	l, us, them := e.pieces, e.attacker&1, e.attacker&1^1
	l.FindReaches(&e.reaches)
	l.NoteThreats(e.state, &e.reaches)
	score := aboveDraw + pressure(l, us, &e.reaches) + perOwnPoint*l.Material(us) - perTheirPoint*l.Material(them) -
		perStepApart*strip.Distance(l.Kings[us], l.Kings[them])
	if e.state.Turn != us {
		return -score
	}
	return score
}

// pressure rates how little the other king can do, and how it can be checked.
func pressure(l *layout.Layout, attacker color, reaches *[2]layout.Reach) int {
	const perRingAttack, perHole, perFlight, perCheck, perContact, perCover = 30, 30, 70, 50, 100, 20
	ours, theirs, prey := &reaches[attacker&1], &reaches[attacker&1^1], l.Kings[attacker&1^1]
	cover := strip.KingSteps(prey) & l.Pawns[attacker&1^1].Around(prey)
	score := perRingAttack*int(theirs.RingAttacks) + perHole*int(theirs.Holes) - perFlight*int(theirs.Flights) - perCover*cover.Count()
	for kind, words := range ours.CheckWords {
		score += perCheck*layout.One(words != 0) + perContact*layout.One(ours.Contacts[kind] != 0)
	}
	return score
}
