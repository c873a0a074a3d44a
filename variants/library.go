package variants

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/internal/mobius/book"
	"halftwist/variants/internal/mobius/endgame"
	"halftwist/variants/internal/polyglot"
	"halftwist/variants/internal/syzygy"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

// MaxSyzygyPieces is the size of the largest Syzygy tables.
const MaxSyzygyPieces = syzygy.MaxPieces

// Library holds the endgame tables and the opening book that a user has
// supplied, and knows which games they serve. Change it only between searches,
// and ask for the Prober again afterwards.
type Library struct {
	note func(text string)

	tables        *syzygy.Tables
	tablesPath    string
	tablesLimit   int
	tablesOptions syzygy.Options
	tablesSkipped atomic.Bool

	mobiusTables *endgame.Tables
	mobiusPath   string

	book         *polyglot.Book
	mobiusBook   *book.Book
	fallbackBook *book.Book
	bookTurn     sync.Mutex
	random       *rand.Rand
}

// NewLibrary returns an empty library. note is told what was found and what was
// skipped, sometimes from a searching goroutine.
func NewLibrary(note func(text string)) *Library {
	return &Library{note: note, tablesLimit: MaxSyzygyPieces, random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))}
}

// SetSyzygyPath changes to the tables in a list of folders, or to none. Hosts
// repeat it before every game, so the same list is read again only if something
// was skipped that may have been put right.
func (l *Library) SetSyzygyPath(folders string) (err error) {
	if folders == l.tablesPath && !l.tablesSkipped.Load() {
		return nil
	}
	if l.tables != nil {
		err = l.tables.Close()
	}
	l.tables, l.tablesPath = nil, folders
	l.tablesSkipped.Store(false)
	if folders == "" {
		return err
	}
	l.tables = syzygy.Open(folders, func(problem error) {
		l.tablesSkipped.Store(true)
		l.note(problem.Error())
	})
	switch wdl, dtz := l.tables.Files(); {
	case wdl > 0:
		l.note(fmt.Sprintf("found %d WDL and %d DTZ Syzygy files, for up to %d pieces", wdl, dtz, l.tables.MaxPieces()))
	case dtz > 0:
		l.tablesSkipped.Store(true)
		l.note("found only DTZ Syzygy files (.rtbz), which are of no use without the WDL files (.rtbw)")
	}
	return err
}

// SetTablePath is SetSyzygyPath or SetMobiusTablePath, whichever serves the game.
func (l *Library) SetTablePath(v *Variant, path string) error {
	if v.Rules == mobius.Rules() {
		l.SetMobiusTablePath(path)
		return nil
	}
	return l.SetSyzygyPath(path)
}

// SetSyzygyLimit sets the most pieces with which to use the Syzygy tables.
func (l *Library) SetSyzygyLimit(pieces int) { l.tablesLimit = pieces }

// SetSyzygyProbeDepth sets the least depth at which a search probes the largest
// Syzygy tables in use.
func (l *Library) SetSyzygyProbeDepth(depth int) { l.tablesOptions.MinDepth = depth }

// SetSyzygyFiftyMoveRule sets whether the Syzygy tables heed that rule, as they do
// at first.
func (l *Library) SetSyzygyFiftyMoveRule(heed bool) { l.tablesOptions.IgnoreFiftyMoves = !heed }

// Prober returns a value for Setup.Prober: the user's tables for the game, or
// else the built-in ones, or nil.
func (l *Library) Prober(v *Variant) eval.Prober {
	if _, isStandard := v.Start().(*standard.Board); isStandard && l.tables != nil {
		return l.tables.Limit(l.tablesLimit).With(l.tablesOptions)
	}
	if v.Rules == mobius.Rules() && l.mobiusTables != nil {
		return l.mobiusTables
	}
	return v.Setup().Prober
}

// SetBook changes to a Polyglot or a Möbius book, or by book.BuiltInName to the
// built-in one. After an empty path or an error there is none.
func (l *Library) SetBook(path string) (err error) {
	if l.book != nil {
		_ = l.book.Close() // it was only read
	}
	if l.book, l.mobiusBook = nil, nil; path == "" {
		return nil
	}
	// Only our own format has a signature to tell it by.
	if l.mobiusBook, err = book.Load(path); errors.Is(err, book.ErrNotABook) {
		l.book, err = polyglot.Open(path)
	}
	return err
}

// UseBuiltInBook has BookMove draw on the built-in Möbius book whenever no other
// is set for that game. It reads the book now, and not on a player's clock.
func (l *Library) UseBuiltInBook() { l.fallbackBook = book.BuiltIn() }

// BookEntries lists a position's scored moves, from the user's Möbius book or else
// the built-in one. A Polyglot book has no scores.
func (l *Library) BookEntries(pos position.Position) []book.Entry {
	switch {
	case pos.Rules() != mobius.Rules():
		return nil
	case l.mobiusBook != nil:
		return l.mobiusBook.Entries(pos)
	}
	return book.BuiltIn().Entries(pos)
}

// BookMove draws a move from the book, or returns NoMove. If allowed is not
// empty, it lists the moves to choose among. A book that fails is put away.
func (l *Library) BookMove(pos position.Position, allowed []position.Move) position.Move {
	return l.DrawBookMove(pos, allowed, l.random)
}

// DrawBookMove is BookMove with the caller's source of chance. Engines that share
// the library may call it at once.
func (l *Library) DrawBookMove(pos position.Position, allowed []position.Move, random *rand.Rand) position.Move {
	l.bookTurn.Lock()
	defer l.bookTurn.Unlock()
	switch {
	case l.mobiusBook != nil:
		return l.mobiusBook.Choose(pos, allowed, random)
	case l.fallbackBook != nil && pos.Rules() == mobius.Rules():
		return l.fallbackBook.Choose(pos, allowed, random)
	case l.book == nil:
		return position.NoMove
	}
	move, err := l.book.Choose(pos, allowed, random)
	if err != nil {
		l.note(errors.Join(err, l.book.Close()).Error())
		l.book = nil
	}
	return move
}

// Close releases every file.
func (l *Library) Close() error { return errors.Join(l.SetSyzygyPath(""), l.SetBook("")) }
