package position

// Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "White" or "Black".
func (c Color) String() string {
	if c == White {
		return "White"
	}
	return "Black"
}

// Kind is a sort of piece, whatever its colour.
type Kind uint8

// The kinds of pieces. Every Kind is below KindLimit.
const (
	NoKind Kind = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King

	KindLimit = 8
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	return [KindLimit]string{"nothing", "pawn", "knight", "bishop", "rook", "queen", "king", "unknown"}[k%KindLimit]
}

// Piece is a piece of one colour. Every Piece is below PieceLimit.
type Piece uint8

const (
	// NoPiece is what stands on an empty square.
	NoPiece Piece = 0
	// PieceLimit sizes tables indexed by Piece.
	PieceLimit = 16
)

const pieceLetters = ".PNBRQK??pnbrqk?"

// NewPiece returns the piece of the given colour and kind.
func NewPiece(c Color, k Kind) Piece { return Piece(c)<<3 | Piece(k) }

// PieceFromLetter reads a FEN letter. It returns NoPiece for any other byte.
func PieceFromLetter(letter byte) Piece {
	for p := range Piece(PieceLimit) {
		if pieceLetters[p] == letter && letter != '?' {
			return p
		}
	}
	return NoPiece
}

// Color returns the side that owns the piece.
func (p Piece) Color() Color { return Color(p >> 3 & 1) }

// Kind returns the sort of piece.
func (p Piece) Kind() Kind { return Kind(p & 7) }

// Letter returns the FEN letter: upper case for White, '.' for NoPiece.
func (p Piece) Letter() byte { return pieceLetters[p%PieceLimit] }
