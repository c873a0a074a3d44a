package bitboard

import (
	"math/bits"

	"halftwist/position"
)

// Placement is where the pieces stand.
type Placement struct {
	// Sets holds each Piece's squares. That of a side's NoKind holds all its pieces.
	Sets    [position.PieceLimit]uint64
	Mailbox [64]position.Piece
}

// Board is a position of chess.
type Board interface {
	position.Position
	Placement() *Placement
	// AttackMap is valid until the next make or unmake.
	AttackMap() *AttackMap
}

// Of returns the squares of a side's pieces of one kind.
func (p *Placement) Of(c color, k position.Kind) uint64 {
	return p.Sets[(uint(c)<<3|uint(k))%position.PieceLimit]
}

// Side returns the squares of all of a side's pieces.
func (p *Placement) Side(c color) uint64 { return p.Sets[uint(c&1)<<3] }

// Both returns the squares of both sides' pieces of one kind.
func (p *Placement) Both(k position.Kind) uint64 { return p.Sets[k&7] | p.Sets[k&7|8] }

// Occupied returns the squares of all pieces.
func (p *Placement) Occupied() uint64 { return p.Sets[0] | p.Sets[8] }

// King returns the square of a side's king.
func (p *Placement) King(c color) position.Square { return First(p.Of(c, position.King)) }

// Straights returns a side's rooks and queens.
func (p *Placement) Straights(c color) uint64 {
	return p.Of(c, position.Rook) | p.Of(c, position.Queen)
}

// Diagonals returns a side's bishops and queens.
func (p *Placement) Diagonals(c color) uint64 {
	return p.Of(c, position.Bishop) | p.Of(c, position.Queen)
}

// Attackers returns one side's pieces that attack sq, given the blockers.
func (p *Placement) Attackers(sq square, by color, occupied uint64) uint64 {
	return PawnAttacks[by.Other()&1][sq&63]&p.Of(by, position.Pawn) |
		KnightAttacks[sq&63]&p.Of(by, position.Knight) |
		KingAttacks[sq&63]&p.Of(by, position.King) |
		BishopAttacks(sq, occupied)&p.Diagonals(by) |
		RookAttacks(sq, occupied)&p.Straights(by)
}

// Material sums the values of a side's pieces.
func (p *Placement) Material(c color, values *[position.KindLimit]int) (sum int) {
	for kind := position.Pawn; kind < position.King; kind++ {
		sum += values[kind] * bits.OnesCount64(p.Of(c, kind))
	}
	return sum
}

// Put sets a piece on an empty square.
func (p *Placement) Put(piece position.Piece, sq square) {
	p.toggle(piece, Bit(sq))
	p.Mailbox[sq&63] = piece
}

// Lift takes a piece off its square.
func (p *Placement) Lift(piece position.Piece, sq square) {
	p.toggle(piece, Bit(sq))
	p.Mailbox[sq&63] = position.NoPiece
}

func (p *Placement) toggle(piece position.Piece, squares uint64) {
	p.Sets[piece%position.PieceLimit] ^= squares
	p.Sets[piece&8] ^= squares
}
