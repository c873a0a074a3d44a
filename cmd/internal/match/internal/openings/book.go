package openings

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
	"halftwist/variants"
)

// Opening is a start position and the moves played from it for the engines.
type Opening struct {
	Start position.Position
	Moves []position.Move
}

// Book holds the openings of a file that a match will play, and no others.
type Book struct {
	variant *variants.Variant
	entries []entry
	offset  int
	// Size counts the openings in the file.
	Size int
	// Warnings tell of openings that are probably not what was meant.
	Warnings []string

	needed int
	cutoff uint64
	moves  []position.Move
}

// entry is an opening in about a byte a move, which is what lets a large book fit.
type entry struct {
	// rank orders the entries for play.
	rank uint64
	// packed is the FEN, unless it is the usual start, a line end, and the place
	// of each move among those legal.
	packed string
}

// Load reads a whole book, so that any fault shows before the first game, and
// keeps enough of it for the given number of openings.
func Load(ctx context.Context, variant *variants.Variant, source settings.Book, needed int, seed uint64) (*Book, error) {
	b := &Book{variant: variant, needed: needed, cutoff: math.MaxUint64, moves: make([]position.Move, variant.Rules.MaxMoves)}
	if source.Random {
		b.offset = source.Start - 1
		b.needed += b.offset
	}
	warnings, err := readBook(ctx, variant, source, func(opening Opening) {
		// Wrapping below zero puts the openings before Start after the last.
		rank := uint64(b.Size - (source.Start - 1))
		if source.Random {
			rank = rand.NewPCG(seed, uint64(b.Size)).Uint64()
		}
		if b.Size++; rank <= b.cutoff {
			b.add(rank, opening)
		}
	})
	switch {
	case err != nil:
		return nil, err
	case b.Size == 0:
		return nil, fmt.Errorf("%s: there are no openings in it", source.File)
	case source.Start > b.Size:
		return loadWrapped(ctx, variant, source, needed, seed, b.Size)
	}
	b.trim()
	b.Warnings = warnings
	if needed > b.Size {
		b.Warnings = append(b.Warnings, fmt.Sprintf("%s has %d of the %d openings needed, so they will repeat", source.File, b.Size, needed))
	}
	return b, nil
}

// loadWrapped reads the book again, now that its size shows where to start.
func loadWrapped(ctx context.Context, variant *variants.Variant, source settings.Book, needed int, seed uint64, size int) (*Book, error) {
	past := fmt.Sprintf("%s: start=%d is past its %d openings", source.File, source.Start, size)
	if isPipe(source.File) {
		return nil, errors.New(past)
	}
	source.Start = (source.Start-1)%size + 1
	b, err := Load(ctx, variant, source, needed, seed)
	if err == nil {
		b.Warnings = append(b.Warnings, fmt.Sprintf("%s, so it wraps around to start=%d", past, source.Start))
	}
	return b, err
}

func (b *Book) add(rank uint64, opening Opening) {
	var packed []byte
	pos := opening.Start
	if fen := pos.FEN(); fen != b.variant.Rules.StartFEN {
		packed = []byte(fen)
	}
	packed = append(packed, '\n')
	for _, m := range opening.Moves {
		packed = binary.AppendUvarint(packed, uint64(slices.Index(b.legalMoves(pos), m)))
		position.Play(pos, m)
	}
	if b.entries = append(b.entries, entry{rank, string(packed)}); len(b.entries)/2 >= b.needed {
		b.trim()
	}
}

func (b *Book) legalMoves(pos position.Position) []position.Move {
	return b.moves[:pos.Generate(position.AllMoves, b.moves)]
}

// trim sorts the entries, and drops those that will never be reached.
func (b *Book) trim() {
	slices.SortFunc(b.entries, func(x, y entry) int { return cmp.Compare(x.rank, y.rank) })
	if len(b.entries) >= b.needed {
		b.entries = slices.Delete(b.entries, b.needed, len(b.entries))
		b.cutoff = b.entries[b.needed-1].rank
	}
}

// Opening returns the opening of a number from 0, starting again after the last.
// It is not safe for concurrent use.
func (b *Book) Opening(number int) (Opening, error) {
	fen, places, _ := strings.Cut(b.entries[(b.offset+number)%len(b.entries)].packed, "\n")
	pos, _, err := b.variant.Parse(cmp.Or(fen, b.variant.Rules.StartFEN))
	if err != nil {
		return Opening{}, err
	}
	opening := Opening{Start: pos.Clone()}
	for rest := []byte(places); len(rest) > 0; {
		place, size := binary.Uvarint(rest)
		m := b.legalMoves(pos)[place]
		position.Play(pos, m)
		opening.Moves, rest = append(opening.Moves, m), rest[size:]
	}
	return opening, nil
}
