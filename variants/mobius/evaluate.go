package mobius

import (
	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius/internal/strip"
)

// The evaluation's weights, in units of eval.Scale.
const (
	pawnValue  = 150
	rookValue  = 700
	queenValue = 1600

	pawnStep      = 2   // for each rank that a pawn has advanced
	passedPawn    = 40  // before it has moved
	passedPawnRun = 6   // divides the square of a passed pawn's advance
	wonRace       = 900 // for queening first, with no piece to stop it
	openKingLane  = 40  // for each way that a lane by the king is bare, against a queen
	kingChase     = 8   // for each step between the kings, when hunting a bare one
	tempo         = 15
)

// evaluator scores a Board by handwritten terms.
type evaluator struct{ board *Board }

// NewEvaluator returns an evaluator for one thread. It works on a Board only.
func NewEvaluator() eval.Evaluator { return new(evaluator) }

// Reset implements eval.Evaluator.
func (e *evaluator) Reset(root position.Position) { e.board = root.(*Board) }

// Evaluate implements eval.Evaluator.
func (e *evaluator) Evaluate([]position.Change) int {
	b := e.board
	us, them := b.State().Turn, b.State().Turn.Other()
	ours, ourRace := b.scoreSide(us)
	theirs, theirRace := b.scoreSide(them)
	score := ours - theirs + tempo
	switch {
	case ourRace < noRace && ourRace <= theirRace:
		score += wonRace
	case theirRace < ourRace-1:
		score -= wonRace
	}
	if score > 0 && !b.canForceMate(us) || score < 0 && !b.canForceMate(them) {
		score /= 16
	}
	return max(-eval.Limit, min(score, eval.Limit))
}

// noRace is more steps than any pawn needs.
const noRace = strip.Ranks

// scoreSide also returns the steps left to the side's fastest unstoppable pawn.
func (b *Board) scoreSide(us color) (score, race int) {
	them := us.Other()
	score = rookValue*b.menOf(us, rook).count() + queenValue*b.menOf(us, queen).count() - b.kingExposure(us)
	race = noRace
	for men := b.menOf(us, pawn); men != 0; men &= men - 1 {
		sq := b.squares[men.first()]
		ranks := advance(us, sq)
		score += pawnValue + pawnStep*ranks
		if !b.isPassed(us, sq) {
			continue
		}
		score += passedPawn + ranks*ranks/passedPawnRun
		steps, goal := strip.Half-ranks, strip.At(strip.Lane(sq), backRank(them))
		if b.sliders(them) == 0 && strip.Distance(b.kings[them], goal) > steps+1 {
			race = min(race, steps)
		}
	}
	if b.sliders(them) == 0 && b.sliders(us) != 0 {
		score += kingChase * (strip.Half - strip.Distance(b.kings[us], b.kings[them]))
	}
	return score, race
}

func (b *Board) isPassed(us color, sq square) bool {
	for men := b.menOf(us.Other(), pawn); men != 0; men &= men - 1 {
		other := b.squares[men.first()]
		across := strip.Lane(other) - strip.Lane(sq)
		if across*across <= 1 && strip.Rank(other)/strip.Half == strip.Rank(sq)/strip.Half && advance(us, other) > advance(us, sq) {
			return false
		}
	}
	return true
}

// kingExposure charges for each direction, in the king's lane and those beside it,
// in which the first man is not a friend.
func (b *Board) kingExposure(us color) (penalty int) {
	if b.menOf(us.Other(), queen) == 0 {
		return 0
	}
	home := b.kings[us]
	for lane := max(0, strip.Lane(home)-1); lane <= min(strip.Lanes-1, strip.Lane(home)+1); lane++ {
		beside := strip.At(lane, strip.Rank(home))
		up, down := b.laneEnds(beside)
		for _, end := range [...]square{up, down} {
			if end == home || !b.sides[us].Has(end) {
				penalty += openKingLane
			}
		}
	}
	return penalty
}

// canForceMate is false for a bare king, and for a king and one rook.
func (b *Board) canForceMate(c color) bool {
	return b.menOf(c, pawn)|b.menOf(c, queen) != 0 || b.menOf(c, rook).count() > 1
}
