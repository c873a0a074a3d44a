package openings

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/internal/opening"
	"halftwist/internal/textfile"
	"halftwist/variants"
)

// Supply returns the opening of a number from 0. It is not safe for concurrent use.
type Supply func(number int) (opening.Opening, error)

// New returns a match's openings. A book is checked whole, so that any fault shows
// before the first game.
func New(ctx context.Context, match *settings.Match, seed uint64) (supply Supply, warnings []string, err error) {
	source := match.Book
	if source.File == "" {
		if source.Plies < 0 && slices.ContainsFunc(match.Engines, func(e settings.Engine) bool { return e.Book != "" }) {
			source.Plies = 0 // an engine's own book starts at the start
		}
		supply, err = newRandom(match.Variant, source.Plies, seed)
		return supply, nil, err
	}
	book, err := opening.Load(ctx, match.Variant, opening.Source{
		Path: source.File, Format: source.Format, Plies: source.Plies,
		Random: source.Random, Seed: seed, Skip: source.Start - 1, Needed: match.Schedule.Openings(),
	})
	if err != nil {
		return nil, nil, err
	}
	return func(number int) (opening.Opening, error) { return book.Opening(number), nil }, book.Warnings, nil
}

// Checksum identifies a book by its contents. It is empty for no book, and for a
// pipe, which can be read only once.
func Checksum(path string) (string, error) {
	if path == opening.BuiltIn {
		return fmt.Sprintf("%08x", variants.BuiltInBook().Checksum()), nil
	}
	if path == "" || opening.IsPipe(path) {
		return "", nil
	}
	file, err := textfile.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}
