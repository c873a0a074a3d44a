package mobius

import (
	"halftwist/position"
	"halftwist/variants/mobius/internal/layout"
	"halftwist/variants/mobius/internal/movepolicy"
)

type (
	square = position.Square
	color  = position.Color
	piece  = position.Piece
	move   = position.Move
)

const (
	white = position.White
	black = position.Black
	pawn  = position.Pawn
	rook  = position.Rook
	queen = position.Queen
	king  = position.King
)

// Board is a position of Möbius Chess. Parse makes one.
type Board struct {
	// pieces comes first, to keep its sets on cache lines.
	pieces layout.Layout
	position.Base

	// taken holds the slot of each captured piece, by the number of pieces it left.
	taken [layout.SlotLimit]uint8

	survey *movepolicy.Survey
}

var _ position.Position = (*Board)(nil)

const turnKey = 0x9e3779b97f4a7c15

// Rules implements position.Position.
func (b *Board) Rules() *position.Rules { return &rules }

// Clone implements position.Position.
func (b *Board) Clone() position.Position {
	return &Board{Base: b.CloneBase(), pieces: b.pieces, taken: b.taken}
}

// PieceAt implements position.Position.
func (b *Board) PieceAt(sq position.Square) position.Piece { return b.pieces.At(sq) }

// CanMate implements position.Position: only a bare king cannot.
func (b *Board) CanMate(c position.Color) bool {
	return b.pieces.PiecesOf(c, pawn)|b.pieces.Sliders(c) != 0
}

// Layout shows the pieces to the evaluators and the move policy, which lie below this package.
func (b *Board) Layout() *layout.Layout { return &b.pieces }

// AppendPieces appends every piece on the board to pieces.
func (b *Board) AppendPieces(pieces []position.Placed) []position.Placed {
	return b.pieces.AppendPieces(pieces)
}
