package mobius

import (
	"maps"
	"slices"
	"testing"
)

// rated returns the rating of each distinct quiet move.
func rated(b *Board) map[string]int32 {
	moves, ratings, byText := make([]move, maxMoves), make([]int32, maxMoves), map[string]int32{}
	for i, m := range moves[:b.GenerateDistinct(moves, ratings)] {
		byText[b.FormatMove(m)] = ratings[i]
	}
	return byText
}

func TestTheTellingQuietMoveIsRatedHigher(t *testing.T) {
	const camps = "Kc2 Pb3 Pc3 Pb1 Pc1 kc42 pb43 pc43 pb41 pc41 "
	for _, c := range []struct{ why, pieces, better, worse string }{
		{"a rook flees a pawn", camps + "Ra20 pb21 rd60 w", "a20b20", "b3b4"},
		{"a pawn attacks a rook", camps + "Ra2 Pa18 Pb18 rb20 w", "a18a19", "c3c4"},
		{"a queen is not given away", camps + "Qa20 rb30 qa60 w", "a20a21", "a20a30"},
	} {
		ratings := rated(boardOf(t, c.pieces))
		better, listed := ratings[c.better]
		if worse, listedToo := ratings[c.worse]; !listed || !listedToo || better <= worse {
			t.Errorf("%s: %s should beat %s in %v", c.why, c.better, c.worse, ratings)
		}
	}
}

func TestRatingsAreSymmetric(t *testing.T) {
	for _, c := range perftCases(t, 0) {
		b := mustParse(t, c.FEN)
		// With a third rook, or two that are at stake, the survey takes the first.
		if b.pieces.PiecesOf(b.State().Turn, rook).Count() > 1 || b.pieces.PiecesOf(b.State().Turn, queen).Count() > 1 {
			continue
		}
		want := slices.Sorted(maps.Values(rated(b)))
		for s := 1; s < 8; s++ {
			if got := slices.Sorted(maps.Values(rated(image(t, b, s&1 != 0, s&2 != 0, s&4 != 0)))); !slices.Equal(got, want) {
				t.Fatalf("%s has the ratings %v, but its image %d has %v", c.FEN, want, s, got)
			}
		}
	}
}
