package uci

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/position/pgn"
)

// A book's sample has startsPerOpening positions for each opening ordered, within
// these bounds.
const (
	startsPerOpening = 4
	smallestSample   = 1000
	largestSample    = 50_000
)

// bookReader gives a book's next position, or passes over it far more quickly.
type bookReader struct {
	read func() (position.Position, error)
	skip func() error
}

func (s *session) newBookReader(file io.Reader, path string) bookReader {
	if !strings.EqualFold(filepath.Ext(path), ".pgn") {
		records := epd.NewReader(file, path, s.parseFEN)
		return bookReader{skip: records.Skip, read: func() (position.Position, error) {
			record, err := records.Read()
			if err != nil {
				return nil, err
			}
			return record.Position, nil
		}}
	}
	games := pgn.NewReader(file, path, func(_, fen string) (position.Position, error) {
		return s.parseFEN(cmp.Or(fen, s.variant.Rules.StartFEN))
	})
	return bookReader{
		skip: func() error {
			_, err := games.Skim()
			return err
		},
		read: func() (position.Position, error) {
			game, err := games.Read()
			if err != nil {
				return nil, err
			}
			return game.Final(), nil
		},
	}
}

// sampleBook draws FENs evenly from a whole book in one pass (reservoir sampling).
// It sets up only those drawn, since OpenBench waits 15 s for the first opening
// and its books have millions of lines.
func (s *session) sampleBook(order openingOrder) (fens []string, err error) {
	file, err := textfile.Open(order.book)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	size := max(startsPerOpening*min(order.count, largestSample/startsPerOpening), smallestSample)
	book, random := s.newBookReader(file, order.book), rand.New(rand.NewPCG(order.seed, 1))
	for seen := 0; err == nil; seen++ {
		place := seen
		if seen >= size {
			place = random.IntN(seen + 1)
		}
		if place >= size {
			err = book.skip()
			continue
		}
		var pos position.Position
		switch pos, err = book.read(); {
		case err != nil:
		case place == len(fens):
			fens = append(fens, pos.FEN())
		default:
			fens[place] = pos.FEN()
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, err
	case len(fens) == 0:
		return nil, fmt.Errorf("%s: there are no positions in it", order.book)
	}
	return fens, nil
}
