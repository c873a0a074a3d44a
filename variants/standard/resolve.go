package standard

import "halftwist/position"

// Resolve implements position.Position.
func (b *Board) Resolve(m position.Move) position.Move {
	from, to, special := m.From(), m.To(), m.Special()
	us := b.State().Turn
	if from|to >= 64 || b.side(us)&bit(from) == 0 {
		return position.NoMove
	}
	piece, captured := b.squares[from&63], b.squares[to&63].Kind()
	var legal bool
	switch special {
	case position.Castling:
		captured = position.NoKind
		legal = piece.Kind() == position.King && b.now.castlers&homeRank(us)&bit(to) != 0 && b.canCastle(from, to)
	case position.EnPassant:
		captured = position.Pawn
		legal = b.now.passant == bit(to) && b.passantTakers(us, to)&bit(from) != 0
	default:
		promotes := piece.Kind() == position.Pawn && bit(to)&lastRanks != 0
		fits := promotes && m.Promotion() != position.NoKind || !promotes && special == position.Ordinary
		legal = fits && b.reach(piece, from)&bit(to) != 0 && b.leavesKingSafe(piece, from, to)
	}
	if !legal {
		return position.NoMove
	}
	return position.NewMove(from, to, piece, captured, special)
}

// reach returns where a piece could go if its king's safety did not matter,
// castling and en passant aside.
func (b *Board) reach(piece position.Piece, from square) uint64 {
	us, occupied := piece.Color(), b.Occupied()
	if piece.Kind() != position.Pawn {
		return attacksOf(piece, from, occupied) &^ b.side(us)
	}
	step := pawnStep(us)
	pushed := shift(bit(from), step) &^ occupied
	doubled := shift(pushed&shift(homeRank(us), 2*step), step) &^ occupied
	return pushed | doubled | pawnAttacks[us][from&63]&b.side(us.Other())
}

func (b *Board) leavesKingSafe(piece position.Piece, from, to square) bool {
	if piece.Kind() == position.King {
		return b.attacked()&bit(to) == 0
	}
	us := piece.Color()
	return !several(b.now.checkers) && b.checkAnswers(us)&b.pinLine(b.king(us), from)&bit(to) != 0
}
