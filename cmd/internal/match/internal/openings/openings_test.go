package openings

import (
	"math"
	"slices"
	"testing"

	"halftwist/search"
	"halftwist/variants"
)

func TestRandomOpeningsAreDistinctAndDependOnlyOnTheirNumber(t *testing.T) {
	for _, name := range variants.Names() {
		variant, _ := variants.Lookup(name)
		supply, err := newRandom(variant, -1, 3)
		if err != nil {
			t.Fatal(err)
		}
		judge := search.New(variant.Setup())
		defer judge.Close()
		var fens []string
		for _, number := range []int{0, 1, 2, 3, 4, 5, 2} {
			opening, err := supply(number)
			if err != nil || len(opening.Moves) != defaultPlies {
				t.Fatalf("%s: %d moves, %v", name, len(opening.Moves), err)
			}
			end := opening.End()
			line := judge.Search(t.Context(), end, search.Limits{Nodes: 2000}, nil).Lines[0]
			if imbalance := math.Abs(line.Score.Expected() - 0.5); imbalance > 4*levelMargin {
				t.Errorf("%s is lopsided by %.2f", end.FEN(), imbalance)
			}
			fens = append(fens, end.FEN())
		}
		if fens[2] != fens[6] || len(slices.Compact(slices.Sorted(slices.Values(fens)))) != 6 {
			t.Errorf("%s: %q", name, fens)
		}
	}
}
