package opening

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"halftwist/position"
)

// Source names a book, and the openings that are wanted from it.
type Source struct {
	Path string
	// Format is "epd" or "pgn" for text. Any other is told from the file.
	Format string
	// Plies limits the length of an opening, unless it is negative.
	Plies int
	// Random shuffles the book by Seed.
	Random bool
	Seed   uint64
	// Skip openings of that order are passed over, and the next Needed are kept.
	// With Needed 0 all are.
	Skip, Needed int
	// Skim sets up and checks only the openings that may be kept, which is far
	// quicker. Otherwise any fault in the book is an error.
	Skim bool
}

// Book holds the openings that were wanted from a file. It is safe for concurrent use.
type Book struct {
	// Warnings tell of openings that are probably not what was meant.
	Warnings []string

	board   Board
	entries []entry
	offset  int
	// size counts the openings seen; room is how many are kept, up to the rank cutoff.
	size, room int
	cutoff     uint64
}

// entry is an opening in about a byte a move, which is what lets a large book fit.
type entry struct {
	// rank orders the entries for play.
	rank uint64
	// packed is the FEN, unless it is the usual start, a line end, and the place
	// of each move among those legal.
	packed string
}

// Load reads a book in one pass, and holds at most twice the openings wanted.
func Load(ctx context.Context, board Board, source Source) (*Book, error) {
	r, err := newReader(board, source)
	if err != nil {
		return nil, err
	}
	defer r.close()
	b := &Book{board: board, room: cmp.Or(source.Needed, math.MaxInt/2), cutoff: math.MaxUint64}
	if source.Random || r.drawn {
		b.offset = source.Skip
		b.room += b.offset
	}
	for ; !r.drawn || b.size < b.room; b.size++ {
		rank := uint64(b.size - source.Skip) // wrapping below zero puts those skipped last
		if r.drawn {
			rank = uint64(b.size)
		} else if source.Random {
			rank = rand.NewPCG(source.Seed, uint64(b.size)).Uint64()
		}
		if err := cmp.Or(ctx.Err(), b.take(r, rank)); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	switch {
	case b.size == 0:
		return nil, fmt.Errorf("%s: there are no openings in it", source.Path)
	case source.Skip >= b.size:
		return loadWrapped(ctx, board, source, b.size)
	}
	b.trim()
	b.Warnings = r.warnings()
	if source.Needed > b.size {
		b.Warnings = append(b.Warnings, fmt.Sprintf("%s has %d of the %d openings needed, so they will repeat", source.Path, b.size, source.Needed))
	}
	return b, nil
}

// loadWrapped reads the book again, now that its size shows where to start.
func loadWrapped(ctx context.Context, board Board, source Source, size int) (*Book, error) {
	past := fmt.Sprintf("%s: start=%d is past its %d openings", source.Path, source.Skip+1, size)
	if IsPipe(source.Path) {
		return nil, errors.New(past)
	}
	source.Skip %= size
	b, err := Load(ctx, board, source)
	if err == nil {
		b.Warnings = append(b.Warnings, fmt.Sprintf("%s, so it wraps around to start=%d", past, source.Skip+1))
	}
	return b, err
}

// take reads the next opening, and keeps it if its rank may be reached.
func (b *Book) take(r *reader, rank uint64) error {
	if rank > b.cutoff && r.source.Skim {
		return r.skip()
	}
	opening, err := r.read()
	if err != nil || rank > b.cutoff {
		return err
	}
	var packed []byte
	pos := opening.Start
	if fen := pos.FEN(); fen != pos.Rules().StartFEN {
		packed = []byte(fen)
	}
	packed = append(packed, '\n')
	for _, m := range opening.Moves {
		packed = binary.AppendUvarint(packed, uint64(slices.Index(position.LegalMoves(pos), m)))
		position.Play(pos, m)
	}
	if b.entries = append(b.entries, entry{rank, string(packed)}); len(b.entries)/2 >= b.room {
		b.trim()
	}
	return nil
}

// trim sorts the entries, and drops those that will never be reached.
func (b *Book) trim() {
	slices.SortFunc(b.entries, func(x, y entry) int { return cmp.Compare(x.rank, y.rank) })
	if len(b.entries) >= b.room {
		b.entries = slices.Delete(b.entries, b.room, len(b.entries))
		b.cutoff = b.entries[b.room-1].rank
	}
}

// Len returns the number of openings held.
func (b *Book) Len() int { return len(b.entries) }

// Opening returns the opening of a number from 0, starting again after the last.
func (b *Book) Opening(number int) Opening {
	fen, places, _ := strings.Cut(b.entries[(b.offset+number)%len(b.entries)].packed, "\n")
	pos := b.board.Start()
	if fen != "" {
		pos, _, _ = b.board.Parse(fen) // the board wrote it
	}
	opening := Opening{Start: pos.Clone()}
	for rest := []byte(places); len(rest) > 0; {
		place, size := binary.Uvarint(rest)
		m := position.LegalMoves(pos)[place]
		position.Play(pos, m)
		opening.Moves, rest = append(opening.Moves, m), rest[size:]
	}
	return opening
}
