package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

type (
	square = position.Square
	move   = position.Move
	color  = position.Color
)

const mappedPlies = 16

// Board is a chess position with its history. It implements position.Position.
type Board struct {
	position.Base
	pieces   bb.Placement
	now      extras
	past     []extras
	threats  position.SquareSet
	chess960 bool
	// attackMaps has the last map found at each ply, round a ring, and mapped its position's
	// key. The network's inputs, the move policy, the generator and SEE all read it.
	mapped     [mappedPlies]uint64
	attackMaps [mappedPlies]bb.AttackMap
	quiets     quietLister
}

// extras is what Unmake restores besides the pieces and the position.State.
type extras struct {
	// castlers are the rooks that keep their castling right.
	castlers uint64
	// checkers attack the mover's king, and pinned are its pieces that shield it.
	checkers, pinned uint64
	// attacked caches the opponent's attacks, which are never empty once known.
	attacked uint64
	// passant is the en passant square, as a set of none or one.
	passant uint64
	// This pads as position.State does.
	_ uint64
}

// Rules implements position.Position.
func (b *Board) Rules() *position.Rules { return Rules(b.chess960) }

// Clone implements position.Position.
func (b *Board) Clone() position.Position {
	const searchRoom = 512
	clone := *b
	clone.Base = b.CloneBase()
	clone.past = append(make([]extras, 0, len(b.past)+searchRoom), b.past...)
	return &clone
}

// Pieces returns the squares of one sort of piece.
func (b *Board) Pieces(piece position.Piece) uint64 { return b.pieces.Sets[piece%position.PieceLimit] }

// Placement returns where the pieces stand, for the packages below this one. It stays
// current, and must not be modified.
func (b *Board) Placement() *bb.Placement { return &b.pieces }

// Occupied returns the squares of all pieces.
func (b *Board) Occupied() uint64 { return b.pieces.Occupied() }

// CastlingRooks returns the squares of the rooks that keep their castling right.
func (b *Board) CastlingRooks() uint64 { return b.now.castlers }

// EnPassant returns the square on which the mover can legally take en passant.
func (b *Board) EnPassant() (position.Square, bool) {
	return bb.First(b.now.passant), b.now.passant != 0
}

// PieceAt implements position.Position.
func (b *Board) PieceAt(sq position.Square) position.Piece {
	if sq >= 64 {
		return position.NoPiece
	}
	return b.pieces.Mailbox[sq]
}

// isDead reports bare kings, a lone knight, or bishops all on one colour.
func (b *Board) isDead() bool {
	if b.pieces.Both(position.Pawn)|b.pieces.Both(position.Rook)|b.pieces.Both(position.Queen) != 0 {
		return false
	}
	knights, bishops := b.pieces.Both(position.Knight), b.pieces.Both(position.Bishop)
	if knights != 0 {
		return !bb.Several(knights | bishops)
	}
	return bb.OneColored(bishops)
}

// CanMate implements position.Position: some series of legal moves, however
// helpful the opponent, must be able to end in mate with these pieces.
func (b *Board) CanMate(c position.Color) bool {
	knights, bishops := b.pieces.Of(c, position.Knight), b.pieces.Of(c, position.Bishop)
	switch {
	case b.pieces.Of(c, position.Pawn)|b.pieces.Straights(c) != 0:
		return true
	case knights != 0:
		// A lone knight needs a piece other than a queen to hem the king in.
		them := c.Other()
		return bb.Several(knights|bishops) || b.pieces.Side(them)&^(b.pieces.Of(them, position.King)|b.pieces.Of(them, position.Queen)) != 0
	case bishops != 0:
		return !bb.OneColored(b.pieces.Both(position.Bishop)) || b.pieces.Both(position.Pawn)|b.pieces.Both(position.Knight) != 0
	}
	return false
}
