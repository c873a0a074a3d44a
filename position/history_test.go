package position_test

import (
	"slices"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func TestHistoryHoldsWhatPlayMadeInARow(t *testing.T) {
	pos, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
	first := func() position.Move { return position.LegalMoves(pos)[0] }
	undone := position.LegalMoves(pos)[1]
	position.Play(pos, undone)
	pos.Unmake(undone)
	pos.Make(first(), new(position.Change))
	fen := pos.FEN()
	var want []position.Move
	for range 9 {
		want = append(want, first())
		position.Play(pos, want[len(want)-1])
	}
	if start, moves := position.History(pos.Clone()); start.FEN() != fen || !slices.Equal(moves, want) {
		t.Errorf("%v from %s; want %v from %s", moves, start.FEN(), want, fen)
	}
}
