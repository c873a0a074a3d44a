package label

import (
	"context"
	"slices"

	"halftwist/internal/opening"
	"halftwist/variants"
	"halftwist/variants/standard"
)

// Book is a list of openings, as FENs.
type Book []string

// randomShare of the games start from random arrays, even when there are books.
const randomShare = 0.12

// ReadBooks reads each file once, however often it is listed.
func ReadBooks(paths []string) (books []Book, err error) {
	books = make([]Book, len(paths))
	for i, path := range paths {
		if first := slices.Index(paths, path); first < i {
			books[i] = books[first]
		} else if books[i], err = readBook(path); err != nil {
			return nil, err
		}
	}
	return books, nil
}

// readBook reads a whole book as Chess960, whose rules include those of chess.
func readBook(path string) (Book, error) {
	board, err := variants.Lookup("chess960")
	if err != nil {
		return nil, err
	}
	openings, err := opening.Load(context.Background(), board, opening.Source{Path: path, Plies: -1})
	if err != nil {
		return nil, err
	}
	book := make(Book, openings.Len())
	for i := range book {
		book[i] = openings.Opening(i).End().FEN()
	}
	return book, nil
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
