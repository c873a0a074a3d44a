package match

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"halftwist/cmd/internal/match/internal/affinity"
	"halftwist/variants"
)

// checkFiles refuses to write over the book, or to put two kinds of output in one file.
func (r *runner) checkFiles() error {
	type use struct{ path, role string }
	uses := []use{{r.match.Book.File, "the opening book"}, {r.match.PGN.File, "the PGN file"}, {r.match.EPD.File, "the EPD file"}}
	logs := []use{{r.match.Log.File, "the log"}}
	for _, engine := range r.match.Engines {
		logs = append(logs, use{engine.Stderr, "an engine's standard error"})
	}
	for i, later := range append(uses, logs...) {
		for _, earlier := range uses[:min(i, len(uses))] {
			if sameFile(earlier.path, later.path) {
				return fmt.Errorf("%s is %s, and cannot be %s too", later.path, earlier.role, later.role)
			}
		}
	}
	return nil
}

// sameFile is false for a device, which anything may share.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	return a != "" && b != "" && filepath.Clean(a) == filepath.Clean(b)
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
