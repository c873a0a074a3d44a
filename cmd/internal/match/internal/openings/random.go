package openings

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

const (
	// defaultPlies gives about a billion openings, so that repeats are rare.
	defaultPlies = 8
	// An opening is level if a short search expects a score within
	// levelMargin of one half. The margin grows by marginStep with each failure,
	// for lengths that leave few openings level.
	levelMargin = 0.08
	marginStep  = 0.001
	maxAttempts = 1000
)

// newRandom makes openings of random moves that halftwist finds roughly level. They
// are of the given length, or of the usual one if that is negative.
func newRandom(variant *variants.Variant, plies int, seed uint64) (Supply, error) {
	if plies < 0 {
		plies = defaultPlies
	}
	judge := search.New(variant.Setup())
	hunt := opening.Hunt{
		Deal: func(random *rand.Rand) (position.Position, int, error) {
			return variant.RandomStart(random), plies, nil
		},
		Fair: func(end position.Position, rejected int) bool {
			line := judge.Search(context.Background(), end, search.Limits{Nodes: opening.JudgeNodes}, nil).Lines[0]
			return math.Abs(line.Score.Expected()-0.5) <= levelMargin+marginStep*float64(rejected)
		},
		Tries: maxAttempts,
	}
	return func(number int) (opening.Opening, error) {
		judge.NewGame()
		found, err := hunt.Next(rand.New(rand.NewPCG(seed, uint64(number))))
		if err != nil {
			return found, fmt.Errorf("random games do not last %d plies: ask for fewer", plies)
		}
		return found, nil
	}, judge.SetHash(1)
}
