package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// SEE implements position.Position. It sees x-rays, but not pins.
func (b *Board) SEE(m position.Move, threshold int) bool {
	if m.Special() == position.Castling {
		return threshold <= 0
	}
	// surplus is what the side that has just taken is ahead of its goal.
	surplus, exposed := values[m.Captured()]-threshold, m.Mover().Kind()
	if kind := m.Promotion(); kind != position.NoKind {
		surplus, exposed = surplus+values[kind]-values[position.Pawn], kind
	}
	if surplus < 0 {
		return false
	}
	if surplus >= values[exposed%position.KindLimit] {
		return true
	}
	// If neither square is attacked, nothing can recapture, even from behind.
	if b.now.attacked != 0 && b.now.attacked&(bb.Bit(m.From())|bb.Bit(m.To())) == 0 && m.Special() != position.EnPassant {
		return true
	}
	return b.survivesRecaptures(m, surplus-values[exposed%position.KindLimit])
}

// survivesRecaptures plays out the captures on a move's square, cheapest piece
// first. balance is the mover's, once the piece it moved has been taken.
func (b *Board) survivesRecaptures(m move, balance int) bool {
	to, mover := m.To()&63, m.Mover().Color()
	occupied := b.pieces.Occupied() &^ bb.Bit(m.From())
	if m.Special() == position.EnPassant {
		occupied &^= bb.Bit(passantVictim(to))
	}
	queens := b.pieces.Both(position.Queen)
	diagonals, straights := b.pieces.Both(position.Bishop)|queens, b.pieces.Both(position.Rook)|queens
	attackers := bb.PawnAttacks[position.Black][to]&b.pieces.Of(position.White, position.Pawn) |
		bb.PawnAttacks[position.White][to]&b.pieces.Of(position.Black, position.Pawn) |
		bb.KnightAttacks[to]&b.pieces.Both(position.Knight) | bb.KingAttacks[to]&b.pieces.Both(position.King)

	for side := mover.Other(); ; side = side.Other() {
		attackers |= bb.BishopAttacks(to, occupied)&diagonals | bb.RookAttacks(to, occupied)&straights
		attackers &= occupied
		if attackers&b.pieces.Side(side) == 0 {
			return side != mover
		}
		kind := position.Pawn
		for attackers&b.pieces.Of(side, kind) == 0 {
			kind++
		}
		if kind == position.King {
			// The king can take only an undefended piece.
			return (attackers&b.pieces.Side(side.Other()) == 0) == (side == mover)
		}
		takers := attackers & b.pieces.Of(side, kind)
		occupied ^= takers & -takers
		if balance = -balance - 1 - values[kind%position.KindLimit]; balance >= 0 {
			return side == mover
		}
	}
}
