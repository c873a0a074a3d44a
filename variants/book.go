package variants

import "halftwist/variants/internal/mobius/book"

const (
	// BuiltInBookName is the path by which LoadBook gives the built-in book.
	BuiltInBookName = book.BuiltInName
	// MaxBookPositions is the size of the largest Book.
	MaxBookPositions = book.MaxPositions
)

// ErrNotABook is LoadBook's error for a file of another kind, such as a Polyglot book.
var ErrNotABook = book.ErrNotABook

// Book is an opening book in our own format, which the engine grows by searches and
// self-play. Entries lists a position's scored moves, Choose draws one, Openings
// lists the sound lines, and Grow adds positions.
type Book struct {
	*book.Book
	// Variant is the game that the book is for.
	Variant *Variant
}

type (
	// BookEffort is the nodes that go into each of a book's positions.
	BookEffort = book.Effort
	// BookEntry is what a book knows about a move.
	BookEntry = book.Entry
	// BookGame is how one game of self-play went.
	BookGame = book.Game
	// BookResults counts games by the share that one side took.
	BookResults = book.Results
)

// NewBook returns an empty book.
func NewBook(effort BookEffort) *Book { return &Book{book.New(effort), mobiusChess()} }

// BuiltInBook returns the book inside the program, which is shared and must not grow.
func BuiltInBook() *Book { return &Book{book.BuiltIn(), mobiusChess()} }

// LoadBook reads a book from a file, or by BuiltInBookName a copy of the built-in one.
func LoadBook(path string) (*Book, error) {
	loaded, err := book.Load(path)
	if err != nil {
		return nil, err
	}
	return &Book{loaded, mobiusChess()}, nil
}
