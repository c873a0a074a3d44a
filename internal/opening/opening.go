package opening

import (
	"errors"
	"iter"
	"math/rand/v2"

	"halftwist/position"
)

// BuiltIn is the path of the book inside the program.
const BuiltIn = "builtin"

// ErrNotABook is wrapped by a Board's error for a file of no kind that it knows.
var ErrNotABook = errors.New("not EPD, PGN or a book of openings")

// Board is what reading a book needs to know of the game. A variants.Variant is one.
type Board interface {
	Start() position.Position
	// Parse sets up a FEN. The notes tell what was dropped or repaired.
	Parse(fen string) (pos position.Position, notes []string, err error)
	// Admits refuses the Variant tag of a PGN game that cannot be played on here.
	Admits(variantTag string) error
	// BookLines opens a binary book, and gives its lines from Start, each once, cut
	// at so many plies unless that is negative. They are drawn if they come at
	// random, by the book's own weights. The lines must be ranged over.
	BookLines(path string, plies int, random *rand.Rand) (lines iter.Seq2[[]position.Move, error], drawn bool, err error)
}

// Opening is a start position and the moves played from it for the engines.
type Opening struct {
	Start position.Position
	Moves []position.Move
}

// End returns a new position with the moves played.
func (o Opening) End() position.Position {
	pos := o.Start.Clone()
	for _, m := range o.Moves {
		position.Play(pos, m)
	}
	return pos
}
