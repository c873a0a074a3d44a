package standard

import "halftwist/position"

// Resolve implements position.Position.
func (b *Board) Resolve(m position.Move) position.Move {
	from, to, special := m.From(), m.To(), m.Special()
	us := b.State().Turn
	if from|to >= 64 || b.side(us)&bit(from) == 0 {
		return position.NoMove
	}
	man, captured := b.squares[from&63], b.squares[to&63].Kind()
	var legal bool
	switch special {
	case position.Castling:
		captured = position.NoKind
		legal = man.Kind() == position.King && b.now.castlers&homeRank(us)&bit(to) != 0 && b.canCastle(from, to)
	case position.EnPassant:
		captured = position.Pawn
		legal = b.now.passant == bit(to) && b.passantTakers(us, to)&bit(from) != 0
	default:
		promotes := man.Kind() == position.Pawn && bit(to)&lastRanks != 0
		fits := promotes && m.Promotion() != position.NoKind || !promotes && special == position.Ordinary
		legal = fits && b.reach(man, from)&bit(to) != 0 && b.leavesKingSafe(man, from, to)
	}
	if !legal {
		return position.NoMove
	}
	return position.NewMove(from, to, man, captured, special)
}

// reach returns where a man could go if its king's safety did not matter,
// castling and en passant aside.
func (b *Board) reach(man position.Piece, from square) uint64 {
	us, occupied := man.Color(), b.Occupied()
	if man.Kind() != position.Pawn {
		return attacksOf(man, from, occupied) &^ b.side(us)
	}
	step := pawnStep(us)
	pushed := shift(bit(from), step) &^ occupied
	doubled := shift(pushed&shift(homeRank(us), 2*step), step) &^ occupied
	return pushed | doubled | pawnAttacks[us][from&63]&b.side(us.Other())
}

func (b *Board) leavesKingSafe(man position.Piece, from, to square) bool {
	if man.Kind() == position.King {
		return b.attacked()&bit(to) == 0
	}
	us := man.Color()
	return !several(b.now.checkers) && b.checkAnswers(us)&b.pinLine(b.king(us), from)&bit(to) != 0
}
