package position

import "slices"

// Position is a board with its pieces, and the moves that led to it. It is not
// safe for concurrent use, even by readers: give each goroutine a Clone.
//
// Every implementation embeds Base, so that the interface can gain methods.
type Position interface {
	// Rules returns the facts of the game, which must not be modified.
	Rules() *Rules
	// State returns the facts of the current position. The pointer stays valid
	// and current as moves are made, so the search reads it without a call.
	State() *State
	// Clone returns an independent copy, history included.
	Clone() Position

	// Generate writes the legal moves of a stage to buf and returns how many
	// there are. buf must hold Rules.MaxMoves.
	Generate(stage Stage, buf []Move) int
	// GenerateDistinct and GenerateAlike split the Quiet stage. The first gives
	// the moves that differ in what they do, each with a rating from -100 to 100
	// by the board's move policy. The second gives the rest, such as the many stops along an
	// empty line; only a board with Rules.ManyMoves has any.
	GenerateDistinct(buf []Move, ratings []int32) int
	GenerateAlike(buf []Move) int
	// HasMoves reports whether any move is legal.
	HasMoves() bool
	// Resolve returns the legal move with the same Brief as m, or NoMove. Any
	// value of m is safe.
	Resolve(m Move) Move

	// Make plays a legal move and describes it in change.
	Make(m Move, change *Change)
	// Unmake takes back the last move made, which is m.
	Unmake(m Move)
	// MakeNull passes the turn. The side to move must not be in check.
	MakeNull(change *Change)
	// UnmakeNull takes back MakeNull.
	UnmakeNull()

	// GivesCheck reports whether a legal move checks the opponent.
	GivesCheck(m Move) bool
	// SEE is static exchange evaluation: whether a legal move, and the captures that
	// follow on its square, win at least threshold by Rules.Values.
	SEE(m Move, threshold int) bool
	// Threats returns the squares that the opponent attacks, seen through the
	// mover's king. The set is valid until the next make or unmake.
	Threats() *SquareSet
	// KeyAfter predicts State.Key after a legal move, for prefetching. It is
	// exact unless the move is special or changes castling or en passant rights.
	KeyAfter(m Move) uint64

	// Occurrences counts how often the position has stood, this time included.
	Occurrences() int
	// Repeats reports a draw for a search that began ply plies ago: the position
	// stood once before since then, or twice before in all.
	Repeats(ply int) bool
	// CanRepeat reports whether one move returns to a position reached within
	// the last ply-1 plies. It may overlook such a move.
	CanRepeat(ply int) bool

	// PieceAt returns the piece on a square, or NoPiece.
	PieceAt(sq Square) Piece
	// Attackers lists the pieces of one side that attack a square.
	Attackers(sq Square, by Color) []Square
	// CanMate reports whether a side has the pieces to win when the other's time
	// runs out.
	CanMate(c Color) bool
	// FEN writes the position.
	FEN() string
	// FormatMove writes a legal move as UCI does.
	FormatMove(m Move) string
	// ParseMove reads a move in coordinates, or castling as O-O or O-O-O. Its
	// error tells a player why the move is refused, such as "that leaves your
	// king in check", and does not repeat the text.
	ParseMove(text string) (Move, error)

	embedsBase
}

// LegalMoves returns all legal moves in a new slice.
func LegalMoves(p Position) []Move {
	buf := make([]Move, p.Rules().MaxMoves)
	return buf[:p.Generate(AllMoves, buf)]
}

// Play makes a legal move for a caller that has no evaluator to keep up.
func Play(p Position, m Move) {
	b := p.base()
	before := len(b.past)
	p.Make(m, &b.unread)
	b.played = slices.Grow(b.played, max(before+1-len(b.played), 0))[:before+1]
	b.played[before] = playedMove{m, b.now.Key}
}

// History returns the moves that Play has made in a row to reach p, and a copy of
// the position before them.
func History(p Position) (start Position, moves []Move) {
	start = p.Clone()
	b := start.base()
	for last := len(b.past) - 1; last >= 0 && last < len(b.played) && b.played[last].keyAfter == b.now.Key; last-- {
		moves = append(moves, b.played[last].move)
		start.Unmake(b.played[last].move)
	}
	slices.Reverse(moves)
	return start, moves
}
