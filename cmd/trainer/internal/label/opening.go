package label

import (
	"errors"
	"fmt"
	"io"

	"halftwist/internal/opening"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/variants/standard"
)

// Book is a list of openings, as FENs.
type Book []string

// randomShare of the games start from random arrays, even when there are books.
const randomShare = 0.12

// parse reads every position as Chess960, whose rules include those of chess.
func parse(fen string) (position.Position, error) {
	board, _, err := standard.Parse(fen, true)
	if err != nil {
		return nil, err
	}
	return board, nil
}

// ReadBook reads a file of EPD or FEN lines.
func ReadBook(path string) (Book, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var book Book
	for reader := epd.NewReader(file, path, parse); ; {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && len(book) == 0:
			return nil, fmt.Errorf("%s holds no positions", path)
		case errors.Is(err, io.EOF):
			return book, nil
		case err != nil:
			return nil, err
		}
		book = append(book, record.Position.FEN())
	}
}

// opening returns a book position or a Chess960 start, after a few random moves.
// Without books, half of the starts are the usual one.
func (p *player) opening() *standard.Board {
	const usualArray = 518
	fen, randomPlies := standard.Chess960FEN(p.random.IntN(960), p.random.IntN(960)), p.random.IntN(4)
	if len(p.books) > 0 && p.random.Float64() >= randomShare {
		book := p.books[p.random.IntN(len(p.books))]
		fen, randomPlies = book[p.random.IntN(len(book))], p.random.IntN(2)
	} else if len(p.books) == 0 && p.random.IntN(2) == 0 {
		fen, randomPlies = standard.Chess960FEN(usualArray, usualArray), 2+p.random.IntN(6)
	}
	board, _, _ := standard.Parse(fen, true) // a board wrote this FEN
	opening.Wander(board, randomPlies, p.random)
	return board
}
