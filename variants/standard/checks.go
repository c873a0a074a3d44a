package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// Attackers implements position.Position.
func (b *Board) Attackers(sq position.Square, by position.Color) []position.Square {
	var squares []square
	for set := b.pieces.Attackers(sq, by, b.pieces.Occupied()); set != 0; set &= set - 1 {
		squares = append(squares, bb.First(set))
	}
	return squares
}

// findChecks works out the checkers and pins against the side to move.
func (b *Board) findChecks(state *position.State) {
	us, them := state.Turn&1, state.Turn.Other()
	king, occupied := b.pieces.King(us), b.pieces.Occupied()
	checkers := bb.PawnAttacks[us][king]&b.pieces.Of(them, position.Pawn) | bb.KnightAttacks[king]&b.pieces.Of(them, position.Knight)
	shields := uint64(0)
	snipers := bb.RookReach[king]&b.pieces.Straights(them) | bb.BishopReach[king]&b.pieces.Diagonals(them)
	for ; snipers != 0; snipers &= snipers - 1 {
		blockers := bb.Between[king][bb.First(snipers)] & occupied
		if blockers == 0 {
			checkers |= snipers & -snipers
		}
		if !bb.Several(blockers) {
			shields |= blockers
		}
	}
	b.now.checkers, b.now.pinned, b.now.attacked = checkers, shields&b.pieces.Side(us), 0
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
	attacked := b.AttackMap().Side(b.State().Turn.Other())[position.NoKind]
	for set := b.now.checkers; set != 0; set &= set - 1 {
		attacked |= bb.AttacksOf(b.pieces.Mailbox[bb.First(set)], bb.First(set), b.pieces.Occupied()&^b.pieces.Of(b.State().Turn, position.King))
	}
	b.now.attacked = attacked
}

// AttackMap returns what every sort of piece attacks, for the packages below this one.
// It is valid until the next make or unmake.
func (b *Board) AttackMap() *bb.AttackMap {
	state := b.State()
	place := uint(state.Ply) % mappedPlies
	attacks := &b.attackMaps[place]
	if b.mapped[place] != state.Key {
		b.mapped[place] = state.Key
		attacks.Find(&b.pieces)
		if !state.InCheck {
			b.now.attacked = attacks.Side(state.Turn.Other())[position.NoKind]
		}
	}
	return attacks
}

// knownAttacks is AttackMap if that costs nothing, and otherwise nil.
func (b *Board) knownAttacks() *bb.AttackMap {
	if place := uint(b.State().Ply) % mappedPlies; b.mapped[place] == b.State().Key {
		return &b.attackMaps[place]
	}
	return nil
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
	king := b.pieces.King(us.Other())
	left, arrived := bb.Bit(from), bb.Bit(to)
	switch m.Special() {
	case position.Ordinary:
	case position.EnPassant:
		left |= bb.Bit(passantVictim(to))
	case position.Castling:
		kingTo, rookTo := castledSquares(from, to)
		left, arrived = left|bb.Bit(to), bb.Bit(kingTo)|bb.Bit(rookTo)
		piece, to = position.NewPiece(us, position.Rook), rookTo
	default:
		piece = position.NewPiece(us, m.Promotion())
	}
	occupied := b.pieces.Occupied()&^left | arrived
	if bb.AttacksOf(piece, to, occupied)&bb.Bit(king) != 0 {
		return true
	}
	// Only a piece that leaves one of the king's lines can uncover a check.
	return left&bb.RookReach[king] != 0 && bb.RookAttacks(king, occupied)&b.pieces.Straights(us)&^left != 0 ||
		left&bb.BishopReach[king] != 0 && bb.BishopAttacks(king, occupied)&b.pieces.Diagonals(us)&^left != 0
}

// passantVictim returns where the pawn stands that is taken en passant on sq.
func passantVictim(sq square) square { return sq ^ 8 }

// passantTakers returns the mover's pawns that can legally take en passant on sq.
func (b *Board) passantTakers(us color, sq square) (takers uint64) {
	victim := bb.Bit(passantVictim(sq))
	for set := bb.PawnAttacks[us.Other()&1][sq&63] & b.pieces.Of(us, position.Pawn); set != 0; set &= set - 1 {
		taker := set & -set
		if b.pieces.Attackers(b.pieces.King(us), us.Other(), b.pieces.Occupied()^taker^victim|bb.Bit(sq))&^victim == 0 {
			takers |= taker
		}
	}
	return takers
}

// Attacks returns the squares that a piece on sq attacks, up to the first occupied
// one in each direction.
func Attacks(piece position.Piece, sq position.Square, occupied uint64) uint64 {
	return bb.AttacksOf(piece, sq&63, occupied)
}
