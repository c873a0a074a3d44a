package position

import "strconv"

// Rules holds the fixed facts of a game. Tables are sized from it.
type Rules struct {
	// Name is the variant's name, such as "chess".
	Name string
	// StartFEN is the usual start.
	StartFEN string
	// Columns and Rows give the board's shape as it is printed.
	Columns, Rows int
	// PanelRows is the height of one panel; panels are drawn side by side.
	PanelRows int
	// Twisted is whether the panels join end to end in a loop, with the columns
	// mirrored at each seam.
	Twisted bool
	// PromotionRows holds the printed row, from 0, where each side's pawns promote.
	PromotionRows [2]int
	// PawnGoesUp reports whether a side's pawn in a printed row walks toward
	// higher rows.
	PawnGoesUp func(c Color, row int) bool
	// MaxMoves bounds the number of legal moves in any accepted position.
	MaxMoves int
	// ManyMoves is whether the board splits its quiet moves into distinct and
	// alike ones, so that a search can put off the second sort.
	ManyMoves bool
	// NoProgressPlies without a capture or pawn move draw the game.
	NoProgressPlies int
	// StalemateShare is what the side that gives stalemate scores.
	StalemateShare Share
	// Values are the pieces's worth in exchanges, in centipawns.
	Values [KindLimit]int
	// SquareAt returns the square in a printed column and row, both from 0.
	SquareAt func(column, row int) Square
	// Locate is the inverse of SquareAt.
	Locate func(sq Square) (column, row int)
}

// Squares returns the number of squares. They are numbered without gaps.
func (r *Rules) Squares() int { return r.Columns * r.Rows }

// SquareName returns a name such as "e4" or "d41".
func (r *Rules) SquareName(sq Square) string {
	column, row := r.Locate(sq)
	return string(rune('a'+column)) + strconv.Itoa(row+1)
}

// CutSquare reads a lower-case square name from the start of text, and returns
// what follows it.
func (r *Rules) CutSquare(text string) (sq Square, rest string, ok bool) {
	if len(text) < 2 || text[0] < 'a' || int(text[0]-'a') >= r.Columns || text[1] == '0' {
		return 0, text, false
	}
	row, end := 0, 1
	for ; end < len(text) && text[end] >= '0' && text[end] <= '9' && row <= r.Rows; end++ {
		row = row*10 + int(text[end]-'0')
	}
	if row < 1 || row > r.Rows {
		return 0, text, false
	}
	return r.SquareAt(int(text[0]-'a'), row-1), text[end:], true
}
