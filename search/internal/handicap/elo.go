package handicap

import "math"

// The range of ratings.
const (
	MinElo = 500
	MaxElo = 3000
)

// rating is the habits that play at one Elo rating.
type rating struct {
	elo          int
	nodes        float64
	candidates   float64
	tolerance    float64
	haste        float64
	recklessness float64
}

// ratings runs from MinElo to MaxElo. The method behind it is in docs/play.md.
var ratings = [...]rating{
	{elo: MinElo, nodes: 30, candidates: 4, tolerance: 400, haste: 0.70, recklessness: 900},
	{elo: 1000, nodes: 60, candidates: 4, tolerance: 300, haste: 0.35, recklessness: 400},
	{elo: 1530, nodes: 200, candidates: 4, tolerance: 180, haste: 0.11, recklessness: 100},
	{elo: 1840, nodes: 1250, candidates: 3, tolerance: 88, haste: 0.042, recklessness: 36},
	{elo: 2000, nodes: 2100, candidates: 3, tolerance: 62, haste: 0.022, recklessness: 18},
	{elo: 2230, nodes: 3500, candidates: 3, tolerance: 36, haste: 0.003},
	{elo: 2760, nodes: 22_000, candidates: 2, tolerance: 11},
	{elo: MaxElo, nodes: 300_000, candidates: 2, tolerance: 4},
}

// The ratings at which a player learns to mate a bare king, to notice a repetition
// coming, and to mate briskly.
const (
	drillsFrom    = 1000
	keepsWinsFrom = 1200
	briskFrom     = 1400
)

// Rated interpolates between the two ratings on either side of elo.
func Rated(elo int) Habits {
	elo = min(max(elo, MinElo), MaxElo)
	above := 1
	for ratings[above].elo < elo {
		above++
	}
	low, high := ratings[above-1], ratings[above]
	part := float64(elo-low.elo) / float64(high.elo-low.elo)
	between := func(a, b float64) float64 { return a + (b-a)*part }
	habits := Habits{
		// Strength grows with the logarithm of the nodes searched.
		nodes:        uint64(math.Round(low.nodes * math.Pow(high.nodes/low.nodes, part))),
		candidates:   int(math.Round(between(low.candidates, high.candidates))),
		tolerance:    int(between(low.tolerance, high.tolerance)),
		haste:        between(low.haste, high.haste),
		recklessness: int(between(low.recklessness, high.recklessness)),
		keepsWins:    elo >= keepsWinsFrom,
	}
	switch {
	case elo >= briskFrom:
		habits.drillMoves = 3
	case elo >= drillsFrom:
		habits.drillMoves = 2
	}
	return habits
}
