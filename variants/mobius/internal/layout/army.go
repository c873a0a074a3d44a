package layout

import (
	"fmt"
	"strings"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

const (
	// Letters lists the pieces of the game.
	Letters = "PRQKprqk"
	// PawnsPerSide is how many each side starts with.
	PawnsPerSide = 8
	// MostPieces bounds the pieces on a board, and so their slots.
	MostPieces = 2 * (PawnsPerSide + 4)
	// Forces is the number of classes that Force has.
	Forces = 4
)

// Force classes a side's non-pawn pieces: none, a rook, two rooks or a queen, and more.
func (l *Layout) Force(c color) int {
	return min(l.PiecesOf(c, position.Rook).Count()+2*l.PiecesOf(c, position.Queen).Count(), Forces-1)
}

// Material counts a side's pieces as the evaluators' inputs do, at 1, 5 and 10.
func (l *Layout) Material(c color) int {
	return l.PiecesOf(c, position.Pawn).Count() + 5*l.PiecesOf(c, position.Rook).Count() + 10*l.PiecesOf(c, position.Queen).Count()
}

// Check refuses pieces that no game could have.
func Check(pieces []position.Placed) error {
	var counts [2][position.KindLimit]int
	var taken strip.Set
	for _, piece := range pieces {
		if piece.Square >= strip.Squares || taken.Has(piece.Square) || piece.Piece >= position.PieceLimit ||
			strings.IndexByte(Letters, piece.Piece.Letter()) < 0 {
			return fmt.Errorf("a %v cannot be put on square %d", piece.Piece.Kind(), piece.Square)
		}
		taken.Add(piece.Square)
		counts[piece.Piece.Color()][piece.Piece.Kind()]++
		if piece.Piece.Kind() == position.Pawn && strip.Rank(piece.Square)%strip.Half == 0 {
			column, row := strip.Printed(piece.Square)
			return fmt.Errorf("there is a pawn on %c%d, but none can stand on row 2 or 42", 'a'+column, row+1)
		}
	}
	for c, count := range counts {
		side := color(c)
		// Composed positions have spare rooks, so each counts as a promoted pawn.
		promoted := max(0, count[position.Queen]-1) + max(0, count[position.Rook]-2)
		switch {
		case count[position.King] != 1:
			return fmt.Errorf("%v needs one king, and has %d", side, count[position.King])
		case count[position.Pawn] > PawnsPerSide:
			return fmt.Errorf("%v has %d pawns, but at most %d are possible", side, count[position.Pawn], PawnsPerSide)
		case count[position.Pawn]+promoted > PawnsPerSide:
			return fmt.Errorf("%v has too many pieces: pawns, and queens and rooks beyond a queen and two rooks come to %d, but at most %d are possible",
				side, count[position.Pawn]+promoted, PawnsPerSide)
		}
	}
	return nil
}
