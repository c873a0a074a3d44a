package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// Resolve implements position.Position.
func (b *Board) Resolve(m position.Move) position.Move {
	from, to, special := m.From(), m.To(), m.Special()
	us := b.State().Turn
	if from|to >= 64 || b.pieces.Side(us)&bb.Bit(from) == 0 {
		return position.NoMove
	}
	piece, captured := b.pieces.Mailbox[from&63], b.pieces.Mailbox[to&63].Kind()
	var legal bool
	switch special {
	case position.Castling:
		captured = position.NoKind
		legal = piece.Kind() == position.King && b.now.castlers&bb.HomeRank(us)&bb.Bit(to) != 0 && b.canCastle(from, to)
	case position.EnPassant:
		captured = position.Pawn
		legal = b.now.passant == bb.Bit(to) && b.passantTakers(us, to)&bb.Bit(from) != 0
	default:
		promotes := piece.Kind() == position.Pawn && bb.Bit(to)&bb.LastRanks != 0
		fits := promotes && m.Promotion() != position.NoKind || !promotes && special == position.Ordinary
		legal = fits && b.reach(piece, from)&bb.Bit(to) != 0 && b.leavesKingSafe(piece, from, to)
	}
	if !legal {
		return position.NoMove
	}
	return position.NewMove(from, to, piece, captured, special)
}

// reach returns where a piece could go if its king's safety did not matter,
// castling and en passant aside.
func (b *Board) reach(piece position.Piece, from square) uint64 {
	us, occupied := piece.Color(), b.pieces.Occupied()
	if piece.Kind() != position.Pawn {
		return bb.AttacksOf(piece, from, occupied) &^ b.pieces.Side(us)
	}
	step := bb.PawnStep(us)
	pushed := bb.Shift(bb.Bit(from), step) &^ occupied
	doubled := bb.Shift(pushed&bb.Shift(bb.HomeRank(us), 2*step), step) &^ occupied
	return pushed | doubled | bb.PawnAttacks[us][from&63]&b.pieces.Side(us.Other())
}

func (b *Board) leavesKingSafe(piece position.Piece, from, to square) bool {
	if piece.Kind() == position.King {
		return b.attacked()&bb.Bit(to) == 0
	}
	us := piece.Color()
	return !bb.Several(b.now.checkers) && b.checkAnswers(us)&b.pinLine(b.pieces.King(us), from)&bb.Bit(to) != 0
}
