package standard

import "halftwist/position"

// attackers returns one side's pieces that attack sq, given the blockers.
func (b *Board) attackers(sq square, by color, occupied uint64) uint64 {
	return pawnAttacks[by.Other()&1][sq&63]&b.of(by, position.Pawn) |
		knightAttacks[sq&63]&b.of(by, position.Knight) |
		kingAttacks[sq&63]&b.of(by, position.King) |
		bishopAttacks(sq, occupied)&b.diagonals(by) |
		rookAttacks(sq, occupied)&b.straights(by)
}

// Attackers implements position.Position.
func (b *Board) Attackers(sq position.Square, by position.Color) []position.Square {
	var squares []square
	for set := b.attackers(sq, by, b.Occupied()); set != 0; set &= set - 1 {
		squares = append(squares, first(set))
	}
	return squares
}

// findChecks works out the checkers and pins against the side to move.
func (b *Board) findChecks(state *position.State) {
	us, them := state.Turn&1, state.Turn.Other()
	king, occupied := b.king(us), b.Occupied()
	checkers := pawnAttacks[us][king]&b.of(them, position.Pawn) | knightAttacks[king]&b.of(them, position.Knight)
	shields := uint64(0)
	snipers := rookReach[king]&b.straights(them) | bishopMagics[king].reach&b.diagonals(them)
	for ; snipers != 0; snipers &= snipers - 1 {
		blockers := between[king][first(snipers)] & occupied
		if blockers == 0 {
			checkers |= snipers & -snipers
		}
		if !several(blockers) {
			shields |= blockers
		}
	}
	b.now.checkers, b.now.pinned, b.now.attacked = checkers, shields&b.side(us), 0
	state.InCheck = checkers != 0
}

// attacked returns the opponent's attacks, seen through the mover's king.
func (b *Board) attacked() uint64 {
	if b.now.attacked == 0 {
		b.findAttacked()
	}
	return b.now.attacked
}

func (b *Board) findAttacked() {
	them := b.State().Turn.Other()
	occupied := b.Occupied() &^ b.of(them.Other(), position.King)
	attacked := pawnSpan(them, b.of(them, position.Pawn)) | kingAttacks[b.king(them)]
	for set := b.of(them, position.Knight); set != 0; set &= set - 1 {
		attacked |= knightAttacks[first(set)]
	}
	for set := b.diagonals(them); set != 0; set &= set - 1 {
		attacked |= bishopAttacks(first(set), occupied)
	}
	for set := b.straights(them); set != 0; set &= set - 1 {
		attacked |= rookAttacks(first(set), occupied)
	}
	b.now.attacked = attacked
}

// Threats implements position.Position.
func (b *Board) Threats() *position.SquareSet {
	b.threats[0] = b.attacked()
	return &b.threats
}

// GivesCheck implements position.Position.
func (b *Board) GivesCheck(m position.Move) bool {
	piece, from, to := m.Mover(), m.From(), m.To()
	us := piece.Color()
	king := b.king(us.Other())
	left, arrived := bit(from), bit(to)
	switch m.Special() {
	case position.Ordinary:
	case position.EnPassant:
		left |= bit(passantVictim(to))
	case position.Castling:
		kingTo, rookTo := castledSquares(from, to)
		left, arrived = left|bit(to), bit(kingTo)|bit(rookTo)
		piece, to = position.NewPiece(us, position.Rook), rookTo
	default:
		piece = position.NewPiece(us, m.Promotion())
	}
	occupied := b.Occupied()&^left | arrived
	if attacksOf(piece, to, occupied)&bit(king) != 0 {
		return true
	}
	// Only a piece that leaves one of the king's lines can uncover a check.
	return left&rookReach[king] != 0 && rookAttacks(king, occupied)&b.straights(us)&^left != 0 ||
		left&bishopMagics[king].reach != 0 && bishopAttacks(king, occupied)&b.diagonals(us)&^left != 0
}

// passantVictim returns where the pawn stands that is taken en passant on sq.
func passantVictim(sq square) square { return sq ^ 8 }

// passantTakers returns the mover's pawns that can legally take en passant on sq.
func (b *Board) passantTakers(us color, sq square) (takers uint64) {
	victim := bit(passantVictim(sq))
	for set := pawnAttacks[us.Other()&1][sq&63] & b.of(us, position.Pawn); set != 0; set &= set - 1 {
		taker := set & -set
		if b.attackers(b.king(us), us.Other(), b.Occupied()^taker^victim|bit(sq))&^victim == 0 {
			takers |= taker
		}
	}
	return takers
}
