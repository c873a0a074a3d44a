package standard

import "halftwist/position"

// Board is a chess position with its history. It implements position.Position.
type Board struct {
	position.Base
	// pieces holds each Piece's squares. The slot of a side's NoKind holds all its pieces.
	pieces   [position.PieceLimit]uint64
	squares  [64]position.Piece
	now      extras
	past     []extras
	threats  position.SquareSet
	chess960 bool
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
func (b *Board) Pieces(piece position.Piece) uint64 { return b.pieces[piece%position.PieceLimit] }

// AllPieces returns Pieces for every piece at once, in an array that stays current and
// must not be modified. Its other places have no meaning.
func (b *Board) AllPieces() *[position.PieceLimit]uint64 { return &b.pieces }

// Occupied returns the squares of all pieces.
func (b *Board) Occupied() uint64 { return b.side(position.White) | b.side(position.Black) }

// CastlingRooks returns the squares of the rooks that keep their castling right.
func (b *Board) CastlingRooks() uint64 { return b.now.castlers }

// EnPassant returns the square on which the mover can legally take en passant.
func (b *Board) EnPassant() (position.Square, bool) { return first(b.now.passant), b.now.passant != 0 }

// PieceAt implements position.Position.
func (b *Board) PieceAt(sq position.Square) position.Piece {
	if sq >= 64 {
		return position.NoPiece
	}
	return b.squares[sq]
}

func (b *Board) of(c color, k position.Kind) uint64 {
	return b.pieces[(uint(c)<<3|uint(k))%position.PieceLimit]
}
func (b *Board) side(c color) uint64      { return b.of(c, position.NoKind) }
func (b *Board) king(c color) square      { return first(b.of(c, position.King)) }
func (b *Board) straights(c color) uint64 { return b.of(c, position.Rook) | b.of(c, position.Queen) }
func (b *Board) diagonals(c color) uint64 { return b.of(c, position.Bishop) | b.of(c, position.Queen) }

func (b *Board) both(k position.Kind) uint64 {
	return b.of(position.White, k) | b.of(position.Black, k)
}

// isDead reports bare kings, a lone knight, or bishops all on one colour.
func (b *Board) isDead() bool {
	if b.both(position.Pawn)|b.both(position.Rook)|b.both(position.Queen) != 0 {
		return false
	}
	knights, bishops := b.both(position.Knight), b.both(position.Bishop)
	if knights != 0 {
		return !several(knights | bishops)
	}
	return oneColored(bishops)
}

func oneColored(set uint64) bool { return set&lightSquares == 0 || set&^lightSquares == 0 }

// CanMate implements position.Position: some series of legal moves, however
// helpful the opponent, must be able to end in mate with these pieces.
func (b *Board) CanMate(c position.Color) bool {
	knights, bishops := b.of(c, position.Knight), b.of(c, position.Bishop)
	switch {
	case b.of(c, position.Pawn)|b.straights(c) != 0:
		return true
	case knights != 0:
		// A lone knight needs a piece other than a queen to hem the king in.
		them := c.Other()
		return several(knights|bishops) || b.side(them)&^(b.of(them, position.King)|b.of(them, position.Queen)) != 0
	case bishops != 0:
		return !oneColored(b.both(position.Bishop)) || b.both(position.Pawn)|b.both(position.Knight) != 0
	}
	return false
}
