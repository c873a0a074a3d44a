package openings

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

const (
	// defaultPlies gives about a billion openings, so that repeats are rare.
	defaultPlies = 8
	// An opening is level if a search of judgeNodes expects a score within
	// levelMargin of one half. The margin grows by marginStep with each failure,
	// for lengths that leave few openings level.
	judgeNodes  = 2000
	levelMargin = 0.08
	marginStep  = 0.001
	maxAttempts = 1000
)

// Random makes openings of random moves that halftwist finds roughly level.
type Random struct {
	variant *variants.Variant
	plies   int
	seed    uint64
	judge   *search.Engine
}

// NewRandom makes openings of the given length, or of the usual one if that is negative.
func NewRandom(variant *variants.Variant, plies int, seed uint64) (*Random, error) {
	if plies < 0 {
		plies = defaultPlies
	}
	judge := search.New(variant.Setup())
	return &Random{variant, plies, seed, judge}, judge.SetHash(1)
}

// Opening returns the opening of a number from 0. It is not safe for concurrent use.
func (r *Random) Opening(number int) (Opening, error) {
	random := rand.New(rand.NewPCG(r.seed, uint64(number)))
	r.judge.NewGame()
	for attempt := range maxAttempts {
		pos := r.variant.RandomStart(random)
		opening := Opening{Start: pos.Clone()}
		for len(opening.Moves) < r.plies && !position.Judge(pos).Over() {
			moves := position.LegalMoves(pos)
			m := moves[random.IntN(len(moves))]
			position.Play(pos, m)
			opening.Moves = append(opening.Moves, m)
		}
		if !position.Judge(pos).Over() && r.imbalance(pos) <= levelMargin+marginStep*float64(attempt) {
			return opening, nil
		}
	}
	return Opening{}, fmt.Errorf("random games do not last %d plies: ask for fewer", r.plies)
}

func (r *Random) imbalance(pos position.Position) float64 {
	result := r.judge.Search(context.Background(), pos, search.Limits{Nodes: judgeNodes}, nil)
	return math.Abs(result.Lines[0].Score.Expected() - 0.5)
}
