package match

import (
	"errors"
	"fmt"
	"strings"

	"halftwist/cmd/internal/match/internal/affinity"
	"halftwist/position"
	"halftwist/variants"
)

// openBooks gives each engine that has a book= a library of its own. They are to be
// closed in any case.
func (r *runner) openBooks() error {
	r.books = make([]*variants.Library, len(r.match.Engines))
	for i, engine := range r.match.Engines {
		if engine.Book == "" {
			continue
		}
		r.books[i] = variants.NewLibrary(func(note string) { r.console.warn(engine.Name + ": " + note) })
		if err := r.books[i].SetBook(engine.Book); err != nil {
			return fmt.Errorf("book= of %s: %w", engine.Name, err)
		}
		if r.match.Book.File == "" && r.books[i].BookMove(r.match.Variant.Start(), nil) == position.NoMove {
			r.console.warn(fmt.Sprintf("%s: %s has no move for the start of %s", engine.Name, engine.Book, r.match.Variant.Name))
		}
	}
	return nil
}

func (r *runner) closeBooks() {
	for _, book := range r.books {
		if book != nil {
			_ = book.Close() // it was only read
		}
	}
}

// openTables finds the tables that adjudicate. The library is to be closed in any case.
func (r *runner) openTables() (*variants.Library, error) {
	library := variants.NewLibrary(func(note string) {
		if !strings.HasPrefix(note, "found ") {
			r.console.warn("-tb: " + note)
		}
	})
	path := r.match.Adjudication.Tables.Path
	if path == "" {
		return library, nil
	}
	if err := library.SetTablePath(r.match.Variant, path); err != nil {
		return library, err
	}
	if r.prober = library.Prober(r.match.Variant); r.prober == nil || r.prober.MaxPieces() == 0 {
		return library, fmt.Errorf("-tb: there are no tables of results in %s", path)
	}
	return library, nil
}

// shareProcessors gives each worker as many as its engines think on at once.
func (r *runner) shareProcessors() (err error) {
	if !r.match.Affinity {
		return nil
	}
	r.processors, err = affinity.Share(r.match.CPUs, r.match.Concurrency, r.match.ThreadsPerGame())
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		r.console.warn("-use-affinity has no effect on this system")
	case err != nil:
		return fmt.Errorf("-use-affinity: %w", err)
	}
	return nil
}
