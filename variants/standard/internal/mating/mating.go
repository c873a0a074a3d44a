package mating

import (
	"math"
	"math/bits"

	"halftwist/eval"
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

type color = position.Color

// New returns an evaluator for finding mates.
func New() eval.MateEvaluator { return new(mateEvaluator) }

type mateEvaluator struct {
	pieces   *bb.Placement
	state    *position.State
	values   *[position.KindLimit]int
	attacker color
}

// Knows implements eval.Specialist.
func (*mateEvaluator) Knows(pos position.Position) bool {
	_, isBoard := pos.(bb.Board)
	return isBoard
}

// Promise implements eval.MateEvaluator. About one position in fifty from undecided games
// passes, and most composed problems.
func (*mateEvaluator) Promise(pos position.Position, attacker position.Color) int {
	const usual, pawnsAlone = -700, 400
	promise := confinement(pos.(bb.Board).Placement(), attacker) - usual
	if pos.State().NonPawnPieces[attacker] == 0 {
		promise -= pawnsAlone // few moves are normal in a pawn ending
	}
	return promise
}

// Attack implements eval.MateEvaluator.
func (s *mateEvaluator) Attack(attacker position.Color) { s.attacker = attacker }

// Reset implements eval.Evaluator.
func (s *mateEvaluator) Reset(root position.Position) {
	s.pieces, s.state, s.values = root.(bb.Board).Placement(), root.State(), &root.Rules().Values
}

// Evaluate implements eval.Evaluator. Pieces count for a tenth of what they do in play.
func (s *mateEvaluator) Evaluate([]position.Change) int {
	const aboveDraw, perStepNearer, materialPercent = 4000, 15, 22
	b, us, them := s.pieces, s.attacker, s.attacker.Other()
	score := aboveDraw + confinement(b, us) + (b.Material(us, s.values)-b.Material(them, s.values))*materialPercent/100
	for set := b.Side(us); set != 0; set &= set - 1 {
		if sq := bb.First(set); b.Mailbox[sq].Kind() == position.Pawn {
			rank := int(bb.Relative(us, sq) / 8)
			score += 2 * rank * rank
		} else {
			score += perStepNearer * (7 - bb.Distance(sq, b.King(them)))
		}
	}
	if s.state.Turn != us {
		return -score
	}
	return score
}

// doublings holds 16 log2(i+1).
var doublings = func() (table [512]uint8) {
	for i := range table {
		table[i] = uint8(16 * math.Log2(float64(i+1)))
	}
	return table
}()

// confinement rates how little the other side and its king can do. Few moves also
// make a mate cheap to prove, and lead to zugzwang.
func confinement(b *bb.Placement, attacker color) (score int) {
	const perRingAttack, perFlight, perDoubledRoom, perDoubledMoves, roomSteps = 22, 75, 75, 150, 3
	them := attacker.Other()
	prey, occupied := b.King(them), b.Occupied()
	ring, guarded := bb.KingAttacks[prey], bb.PawnSpan(attacker, b.Of(attacker, position.Pawn))
	ringAttacks := bits.OnesCount64(guarded & ring)
	for set := b.Side(attacker) &^ b.Of(attacker, position.Pawn); set != 0; set &= set - 1 {
		attacks := bb.AttacksOf(b.Mailbox[bb.First(set)], bb.First(set), occupied&^bb.Bit(prey))
		guarded |= attacks
		ringAttacks += bits.OnesCount64(attacks & ring)
	}

	open, room := ^(guarded | b.Side(them)), bb.Bit(prey)
	for range roomSteps {
		room |= bb.Neighbours(room) & open
	}
	flights, pawns := bits.OnesCount64(ring&open), b.Of(them, position.Pawn)
	moves := flights + bits.OnesCount64(bb.Shift(pawns, bb.PawnStep(them))&^occupied|bb.PawnSpan(them, pawns)&b.Side(attacker))
	for set := b.Side(them) &^ (pawns | bb.Bit(prey)); set != 0; set &= set - 1 {
		moves += bits.OnesCount64(bb.AttacksOf(b.Mailbox[bb.First(set)], bb.First(set), occupied) &^ b.Side(them))
	}
	return perRingAttack*ringAttacks - perFlight*flights -
		(perDoubledRoom*int(doublings[bits.OnesCount64(room)])+perDoubledMoves*int(doublings[moves%len(doublings)]))/16
}
