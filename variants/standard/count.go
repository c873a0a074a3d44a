package standard

import (
	"math/bits"

	"halftwist/position"
)

// CountMoves returns the number of legal moves, without listing them.
func (b *Board) CountMoves() int {
	us := b.State().Turn
	king, open := b.king(us), ^b.side(us)
	count := bits.OnesCount64(kingAttacks[king] & open &^ b.attacked())
	if several(b.now.checkers) {
		return count
	}
	for rooks := b.now.castlers & homeRank(us); rooks != 0; rooks &= rooks - 1 {
		if b.canCastle(king, first(rooks)) {
			count++
		}
	}
	answers := b.checkAnswers(us)
	return count + b.countNonPawnMoves(us, open&answers) + b.countPawnMoves(us, answers)
}

func (b *Board) countNonPawnMoves(us color, targets uint64) (count int) {
	king, occupied := b.king(us), b.Occupied()
	for set := b.of(us, position.Knight) &^ b.now.pinned; set != 0; set &= set - 1 {
		count += bits.OnesCount64(knightAttacks[first(set)] & targets)
	}
	for set := b.diagonals(us); set != 0; set &= set - 1 {
		count += bits.OnesCount64(bishopAttacks(first(set), occupied) & targets & b.pinLine(king, first(set)))
	}
	for set := b.straights(us); set != 0; set &= set - 1 {
		count += bits.OnesCount64(rookAttacks(first(set), occupied) & targets & b.pinLine(king, first(set)))
	}
	return count
}

func (b *Board) countPawnMoves(us color, answers uint64) int {
	pawns, king, step := b.of(us, position.Pawn), b.king(us), pawnStep(us)
	victims, free := b.side(us.Other())&answers, pawns&^b.now.pinned
	single, double := b.pawnPushes(us)
	count := countArrivals(single&answers) + bits.OnesCount64(double&answers) +
		countArrivals(shift(free&^fileA>>1, step)&victims) + countArrivals(shift(free&^fileH<<1, step)&victims)
	for set := pawns & b.now.pinned; set != 0; set &= set - 1 {
		count += countArrivals(pawnAttacks[us&1][first(set)] & victims & line[king][first(set)])
	}
	if b.now.passant != 0 {
		count += bits.OnesCount64(b.passantTakers(us, first(b.now.passant)))
	}
	return count
}

// countArrivals counts pawn moves to some squares: a promotion is four moves.
func countArrivals(squares uint64) int {
	return bits.OnesCount64(squares) + 3*bits.OnesCount64(squares&lastRanks)
}
