package standard

import (
	"math/bits"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// CountMoves returns the number of legal moves, without listing them.
func (b *Board) CountMoves() int {
	us := b.State().Turn
	king, open := b.pieces.King(us), ^b.pieces.Side(us)
	count := bits.OnesCount64(bb.KingAttacks[king] & open &^ b.attacked())
	if bb.Several(b.now.checkers) {
		return count
	}
	for rooks := b.now.castlers & bb.HomeRank(us); rooks != 0; rooks &= rooks - 1 {
		if b.canCastle(king, bb.First(rooks)) {
			count++
		}
	}
	answers := b.checkAnswers(us)
	return count + b.countNonPawnMoves(us, open&answers) + b.countPawnMoves(us, answers)
}

func (b *Board) countNonPawnMoves(us color, targets uint64) (count int) {
	king, occupied := b.pieces.King(us), b.pieces.Occupied()
	for set := b.pieces.Of(us, position.Knight) &^ b.now.pinned; set != 0; set &= set - 1 {
		count += bits.OnesCount64(bb.KnightAttacks[bb.First(set)] & targets)
	}
	for set := b.pieces.Diagonals(us); set != 0; set &= set - 1 {
		count += bits.OnesCount64(bb.BishopAttacks(bb.First(set), occupied) & targets & b.pinLine(king, bb.First(set)))
	}
	for set := b.pieces.Straights(us); set != 0; set &= set - 1 {
		count += bits.OnesCount64(bb.RookAttacks(bb.First(set), occupied) & targets & b.pinLine(king, bb.First(set)))
	}
	return count
}

func (b *Board) countPawnMoves(us color, answers uint64) int {
	pawns, king, step := b.pieces.Of(us, position.Pawn), b.pieces.King(us), bb.PawnStep(us)
	victims, free := b.pieces.Side(us.Other())&answers, pawns&^b.now.pinned
	single, double := b.pawnPushes(us)
	count := countArrivals(single&answers) + bits.OnesCount64(double&answers) +
		countArrivals(bb.Shift(free&^bb.FileA>>1, step)&victims) + countArrivals(bb.Shift(free&^bb.FileH<<1, step)&victims)
	for set := pawns & b.now.pinned; set != 0; set &= set - 1 {
		count += countArrivals(bb.PawnAttacks[us&1][bb.First(set)] & victims & bb.Line[king][bb.First(set)])
	}
	if b.now.passant != 0 {
		count += bits.OnesCount64(b.passantTakers(us, bb.First(b.now.passant)))
	}
	return count
}

// countArrivals counts pawn moves to some squares: a promotion is four moves.
func countArrivals(squares uint64) int {
	return bits.OnesCount64(squares) + 3*bits.OnesCount64(squares&bb.LastRanks)
}
