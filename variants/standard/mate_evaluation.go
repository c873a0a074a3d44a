package standard

import (
	"math"
	"math/bits"

	"halftwist/eval"
	"halftwist/position"
)

// NewMateEvaluator returns an evaluator for finding mates on a Board.
func NewMateEvaluator() eval.MateEvaluator { return new(mateEvaluator) }

type mateEvaluator struct {
	board    *Board
	attacker color
}

// Knows implements eval.Specialist.
func (*mateEvaluator) Knows(pos position.Position) bool {
	_, isBoard := pos.(*Board)
	return isBoard
}

// Promise implements eval.MateEvaluator. About one position in fifty from undecided games
// passes, and most composed problems.
func (*mateEvaluator) Promise(pos position.Position, attacker position.Color) int {
	const usual, pawnsAlone = -700, 400
	promise := pos.(*Board).confinement(attacker) - usual
	if pos.State().NonPawnPieces[attacker] == 0 {
		promise -= pawnsAlone // few moves are normal in a pawn ending
	}
	return promise
}

// Attack implements eval.MateEvaluator.
func (s *mateEvaluator) Attack(attacker position.Color) { s.attacker = attacker }

// Reset implements eval.Evaluator.
func (s *mateEvaluator) Reset(root position.Position) { s.board = root.(*Board) }

// Evaluate implements eval.Evaluator. Pieces count for a tenth of what they do in play.
func (s *mateEvaluator) Evaluate([]position.Change) int {
	const aboveDraw, perStepNearer, materialPercent = 4000, 15, 22
	b, us, them := s.board, s.attacker, s.attacker.Other()
	score := aboveDraw + b.confinement(us) + (b.material(us)-b.material(them))*materialPercent/100
	for set := b.side(us); set != 0; set &= set - 1 {
		if sq := first(set); b.squares[sq].Kind() == position.Pawn {
			rank := int(relative(us, sq) / 8)
			score += 2 * rank * rank
		} else {
			score += perStepNearer * (7 - distance(sq, b.king(them)))
		}
	}
	if b.State().Turn != us {
		return -score
	}
	return score
}

// doublings holds 16 log2(i+1).
var doublings = func() (table [maxMoves]uint8) {
	for i := range table {
		table[i] = uint8(16 * math.Log2(float64(i+1)))
	}
	return table
}()

// confinement rates how little the other side and its king can do. Few moves also
// make a mate cheap to prove, and lead to zugzwang.
func (b *Board) confinement(attacker color) (score int) {
	const perRingAttack, perFlight, perDoubledRoom, perDoubledMoves, roomSteps = 22, 75, 75, 150, 3
	them := attacker.Other()
	prey, occupied := b.king(them), b.Occupied()
	ring, guarded := kingAttacks[prey], pawnSpan(attacker, b.of(attacker, position.Pawn))
	ringAttacks := bits.OnesCount64(guarded & ring)
	for set := b.side(attacker) &^ b.of(attacker, position.Pawn); set != 0; set &= set - 1 {
		attacks := attacksOf(b.squares[first(set)], first(set), occupied&^bit(prey))
		guarded |= attacks
		ringAttacks += bits.OnesCount64(attacks & ring)
	}

	open, room := ^(guarded | b.side(them)), bit(prey)
	for range roomSteps {
		room |= neighbours(room) & open
	}
	flights, pawns := bits.OnesCount64(ring&open), b.of(them, position.Pawn)
	moves := flights + bits.OnesCount64(shift(pawns, pawnStep(them))&^occupied|pawnSpan(them, pawns)&b.side(attacker))
	for set := b.side(them) &^ (pawns | bit(prey)); set != 0; set &= set - 1 {
		moves += bits.OnesCount64(attacksOf(b.squares[first(set)], first(set), occupied) &^ b.side(them))
	}
	return perRingAttack*ringAttacks - perFlight*flights -
		(perDoubledRoom*int(doublings[bits.OnesCount64(room)])+perDoubledMoves*int(doublings[moves%maxMoves]))/16
}
