package polyglot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"sort"

	"halftwist/position"
	"halftwist/variants/standard"
)

const (
	entryBytes = 16
	// maxEntries bounds what is read for one position, far above its moves.
	maxEntries = 1024
	// orderSamples is how many entries Open checks for order.
	orderSamples = 256
)

// Book is an open book. It is read in place, so it may be of any size, and it
// is safe for concurrent use.
type Book struct {
	file    *os.File
	entries int
}

// Entry is a book move.
type Entry struct {
	Move position.Move
	// Weight is the move's chance of being played, against the other entries.
	Weight int
}

// record is an entry as stored, less the learning data.
type record struct {
	key          uint64
	move, weight uint16
}

// Open opens a book, and refuses a file that is plainly something else.
func Open(path string) (*Book, error) {
	// Opening a pipe could wait for ever, so look first.
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the book: %w", err)
	}
	switch size := info.Size(); {
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a Polyglot book: it is not a regular file", path)
	case size == 0:
		return nil, fmt.Errorf("%s is not a Polyglot book: it is empty", path)
	case size%entryBytes != 0:
		return nil, fmt.Errorf("%s is not a Polyglot book, or is truncated: %d bytes are not a whole number of %d-byte entries",
			path, size, entryBytes)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the book: %w", err)
	}
	b := &Book{file: file, entries: int(info.Size() / entryBytes)}
	if err := b.checkOrder(); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Close releases the file.
func (b *Book) Close() error { return b.file.Close() }

// Len returns the number of entries.
func (b *Book) Len() int { return b.entries }

// checkOrder is the only test there is, as the format has no signature.
func (b *Book) checkOrder() error {
	var last record
	samples := min(b.entries, orderSamples)
	for sample := range samples {
		i := int(int64(sample) * int64(b.entries-1) / int64(max(1, samples-1)))
		r, err := b.read(i)
		if err != nil {
			return err
		}
		if r.key < last.key {
			return fmt.Errorf("%s is not a Polyglot book, or is damaged: entry %d is out of order", b.file.Name(), i+1)
		}
		last = r
	}
	if last.key == 0 {
		return fmt.Errorf("%s is not a Polyglot book: it holds no position", b.file.Name())
	}
	return nil
}

func (b *Book) read(i int) (record, error) {
	var raw [entryBytes]byte
	if _, err := b.file.ReadAt(raw[:], int64(i)*entryBytes); errors.Is(err, io.EOF) {
		return record{}, fmt.Errorf("the book %s has shrunk since it was opened", b.file.Name())
	} else if err != nil {
		return record{}, fmt.Errorf("cannot read the book: %w", err)
	}
	order := binary.BigEndian
	return record{key: order.Uint64(raw[:]), move: order.Uint16(raw[8:]), weight: order.Uint16(raw[10:])}, nil
}

func (b *Book) records(key uint64) ([]record, error) {
	var err error
	first := sort.Search(b.entries, func(i int) bool {
		var r record
		if err == nil {
			r, err = b.read(i)
		}
		return r.key >= key
	})
	var found []record
	for i := first; err == nil && i < b.entries && len(found) < maxEntries; i++ {
		var r record
		if r, err = b.read(i); r.key != key {
			break
		}
		found = append(found, r)
	}
	return found, err
}

// Entries returns the book's legal moves for a position, in the book's order.
// It has none for a board other than the standard one.
func (b *Book) Entries(pos position.Position) ([]Entry, error) {
	board, ok := pos.(*standard.Board)
	if !ok {
		return nil, nil
	}
	legal := position.LegalMoves(board)
	var entries []Entry
	for _, key := range append([]uint64{Key(board)}, pinnedEnPassantKeys(board)...) {
		records, err := b.records(key)
		if err != nil {
			return nil, err
		}
		for _, r := range records {
			if move := match(legal, r.move); move != position.NoMove {
				entries = append(entries, Entry{Move: move, Weight: int(r.weight)})
			}
		}
		if len(entries) > 0 {
			break
		}
	}
	return entries, nil
}

// match finds the legal move that a stored one means. The format writes
// castling as the king moving onto its rook, just as position.Move does, so e1a1
// castles only if a king stands on e1. Some books write e1c1 instead.
func match(legal []position.Move, stored uint16) position.Move {
	to, from := position.Square(stored&63), position.Square(stored>>6&63)
	promotion := position.NoKind
	if code := position.Kind(stored >> 12); code != 0 {
		promotion = position.Pawn + code
	}
	castling := position.NoMove
	for _, m := range legal {
		switch {
		case m.From() != from || m.Promotion() != promotion:
		case m.To() == to:
			return m
		case m.Special() == position.Castling && from%8 == 4 && (m.To() > from && to == from+2 || m.To() < from && to == from-2):
			castling = m
		}
	}
	return castling
}

// Choose draws a book move by weight, or returns NoMove. It passes over moves
// of no weight, and those that repeat a position or let the opponent draw by
// repeating one. If allowed is not empty, it lists the moves to choose among.
func (b *Book) Choose(pos position.Position, allowed []position.Move, random *rand.Rand) (position.Move, error) {
	entries, err := b.Entries(pos)
	pos = pos.Clone()
	choice, total := position.NoMove, 0
	for _, e := range entries {
		if e.Weight == 0 || len(allowed) > 0 && !slices.Contains(allowed, e.Move) || courtsRepetition(pos, e.Move) {
			continue
		}
		if total += e.Weight; random.IntN(total) < e.Weight {
			choice = e.Move
		}
	}
	return choice, err
}

func courtsRepetition(pos position.Position, move position.Move) bool {
	position.Play(pos, move)
	defer pos.Unmake(move)
	return pos.Occurrences() > 1 || slices.ContainsFunc(position.LegalMoves(pos), func(reply position.Move) bool {
		position.Play(pos, reply)
		defer pos.Unmake(reply)
		return pos.Occurrences() > 2
	})
}
