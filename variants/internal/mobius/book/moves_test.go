package book

import (
	"slices"
	"testing"

	"halftwist/position"
	"halftwist/variants/mobius"
)

func TestMovesAndBestLineAgreeWithEntries(t *testing.T) {
	book := BuiltIn()
	board, _, err := mobius.Parse(mobius.Rules().StartFEN)
	if err != nil {
		t.Fatal(err)
	}
	for entries := book.Entries(board); len(entries) > 0 && board.State().Ply < 20; entries = book.Entries(board) {
		moves := slices.Concat(book.Moves(board)...)
		if len(moves) != len(entries) || slices.ContainsFunc(entries, func(e Entry) bool { return !slices.Contains(moves, e.Move) }) {
			t.Errorf("%s: the moves are %v, and the entries %v", board.FEN(), moves, entries)
		}
		if line := book.BestLine(board); !slices.Equal(line, entries[0].Line) {
			t.Errorf("%s: the line is %v, want %v", board.FEN(), line, entries[0].Line)
		}
		position.Play(board, entries[0].Move)
	}
	if board.State().Ply == 0 {
		t.Error("the book does not know the start")
	}
}
