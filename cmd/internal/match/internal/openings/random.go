package openings

import (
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

// Random makes openings of random moves that halftwist finds roughly level.
type Random struct {
	plies int
	seed  uint64
	hunt  opening.Hunt
}

// NewRandom makes openings of the given length, or of the usual one if that is negative.
func NewRandom(variant *variants.Variant, plies int, seed uint64) (*Random, error) {
	if plies < 0 {
		plies = defaultPlies
	}
	judge := search.New(variant.Setup())
	deal := func(random *rand.Rand) (position.Position, int, error) {
		return variant.RandomStart(random), plies, nil
	}
	return &Random{plies, seed, opening.Hunt{Deal: deal, Judge: judge, Fair: isLevel, Tries: maxAttempts}}, judge.SetHash(1)
}

// Opening returns the opening of a number from 0. It is not safe for concurrent use.
func (r *Random) Opening(number int) (Opening, error) {
	random := rand.New(rand.NewPCG(r.seed, uint64(number)))
	r.hunt.Judge.NewGame()
	found, err := r.hunt.Next(random)
	if err != nil {
		return Opening{}, fmt.Errorf("random games do not last %d plies: ask for fewer", r.plies)
	}
	return Opening{found.Start, found.Moves}, nil
}

func isLevel(line search.Line, rejected int) bool {
	return math.Abs(line.Score.Expected()-0.5) <= levelMargin+marginStep*float64(rejected)
}
