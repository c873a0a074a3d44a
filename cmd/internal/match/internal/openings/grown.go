package openings

import (
	"errors"
	"fmt"
	"io/fs"

	"halftwist/search"
	"halftwist/variants"
)

// loadGrown returns the Möbius book that a path names, or nil. A pipe, a missing
// file and one of another kind are left to the readers of text.
func loadGrown(path string) (*variants.Book, error) {
	grown, err := variants.LoadBook(path)
	if _, unread := errors.AsType[*fs.PathError](err); unread || errors.Is(err, variants.ErrNotABook) {
		return nil, nil
	}
	return grown, err
}

// visitGrown shows visit the level ones among a Möbius book's sound lines.
func (r *bookReader) visitGrown(grown *variants.Book, visit func(Opening)) error {
	if r.variant.Name != grown.Variant.Name {
		return fmt.Errorf("%s is a book of %s and the match is of %s: use -variant %[2]s", r.source.File, grown.Variant.Name, r.variant.Name)
	}
	for moves, score := range grown.Openings(r.source.Plies) {
		if isLevel(search.Line{Score: score}, 0) {
			visit(Opening{r.variant.Start(), moves})
		}
	}
	return nil
}
