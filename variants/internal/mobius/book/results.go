package book

import (
	"math"
	"slices"

	"halftwist/position"
)

// Game is how one game of self-play went.
type Game struct {
	Outcome position.Outcome
	// Plies includes those of the book.
	Plies int
}

// Results counts games by the share that one side took.
type Results [position.Win + 1]int

// Games returns how many there were.
func (r Results) Games() (games int) {
	for _, count := range r {
		games += count
	}
	return games
}

// Share returns the side's mean share of the point, and its 95% error bar. The
// mean needs a game, and the bar two.
func (r Results) Share() (mean, margin float64) {
	games := float64(r.Games())
	var sum, squares float64
	for share, count := range r {
		points := position.Share(share).Points()
		sum, squares = sum+float64(count)*points, squares+float64(count)*points*points
	}
	mean = sum / games
	return mean, 1.96 * math.Sqrt(max(squares/games-mean*mean, 0)/(games-1))
}

// reversed returns the opponent's results.
func (r Results) reversed() Results {
	slices.Reverse(r[:])
	return r
}
