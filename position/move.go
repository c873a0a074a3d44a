package position

// Move is a legal move of one position. It carries the piece that moves and the
// piece it takes, so that move ordering needs no call to the board.
//
// From the lowest bit: origin (9), destination (9), Special (3), mover (4),
// captured kind (3). Castling is written as the king moving onto its own rook.
type Move uint32

// NoMove is the absence of a move.
const NoMove Move = 0

// Special marks the moves that do more than carry one piece to another square.
type Special uint8

// A promotion's Special is the Kind promoted to: see Promote.
const (
	Ordinary  Special = 0
	EnPassant Special = 1
	Castling  Special = 6
)

// Promote returns the Special of a promotion to a knight, bishop, rook or queen.
func Promote(k Kind) Special { return Special(k) }

// BriefBits is the width of Move.Brief.
const BriefBits = 21

const (
	toShift       = 9
	specialShift  = 18
	moverShift    = BriefBits
	capturedShift = 25
)

// NewMove packs a move. Its fields are independent bits, so a generator may
// build the shared part once and OR the rest in.
func NewMove(from, to Square, mover Piece, captured Kind, special Special) Move {
	return Move(from) | Move(to)<<toShift | Move(special)<<specialShift |
		Move(mover)<<moverShift | Move(captured)<<capturedShift
}

// From returns the square the piece leaves.
func (m Move) From() Square { return Square(m % SquareLimit) }

// To returns the square the piece goes to; for castling, the rook's square.
func (m Move) To() Square { return Square(m >> toShift % SquareLimit) }

// Special returns what else the move does.
func (m Move) Special() Special { return Special(m >> specialShift & 7) }

// Mover returns the piece that moves; for a promotion, the pawn.
func (m Move) Mover() Piece { return Piece(m >> moverShift % PieceLimit) }

// Captured returns the kind of piece taken, or NoKind.
func (m Move) Captured() Kind { return Kind(m >> capturedShift % KindLimit) }

// Promotion returns the kind promoted to, or NoKind.
func (m Move) Promotion() Kind {
	if k := Kind(m.Special()); k >= Knight && k <= Queen {
		return k
	}
	return NoKind
}

// IsNoisy reports whether the move belongs to the Noisy stage.
func (m Move) IsNoisy() bool { return m.Captured() != NoKind || m.Special() == Promote(Queen) }

// Brief strips the move to its squares and Special, which is what tables store.
// Position.Resolve restores the rest.
func (m Move) Brief() Move { return m & (1<<BriefBits - 1) }

// Stage selects which legal moves Position.Generate produces.
type Stage uint8

// The stages. Noisy and Quiet share no move, and together they are AllMoves.
const (
	Noisy    Stage = 1 << iota // captures, and promotions to a queen
	Quiet                      // everything else
	AllMoves = Noisy | Quiet
)

// Placed is a piece on a square.
type Placed struct {
	Piece  Piece
	Square Square
}

// Change lists the pieces that a move took off the board and put on it, for an
// evaluator to catch up from. The mover comes first, and unused places hold
// NoPiece; a null move uses none.
type Change struct {
	Removed, Added [2]Placed
	// Seen belongs to the evaluator. Every make clears it.
	Seen bool
}
