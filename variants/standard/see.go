package standard

import (
	"math/bits"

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
	balance := surplus - values[exposed%position.KindLimit]
	if attacks := b.knownAttacks(); attacks != nil {
		// A cheap enough recapture refutes the move, whatever follows.
		theirs, takers := attacks.Side(m.Mover().Color().Other()), uint64(0)
		for kind := position.Pawn; kind <= position.Rook; kind++ {
			takers |= theirs[kind] & uint64((balance+values[kind])>>63)
		}
		if takers&bb.Bit(m.To()) != 0 {
			return false
		}
	}
	return b.survivesRecaptures(m, balance)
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
		kind := b.cheapest(side, attackers)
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

// cheapest returns the least kind of a side's among some pieces, with no branch to guess.
func (b *Board) cheapest(side color, among uint64) position.Kind {
	of := (*[position.KindLimit]uint64)(b.pieces.Sets[uint(side&1)<<3:])
	kinds := bb.Some(among&of[1])<<1 | bb.Some(among&of[2])<<2 | bb.Some(among&of[3])<<3 | bb.Some(among&of[4])<<4 | bb.Some(among&of[5])<<5
	return position.Kind(bits.TrailingZeros8(kinds | 1<<position.King))
}
