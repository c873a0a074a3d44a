package mobiustune

import (
	"math"

	"halftwist/eval"
	"halftwist/position"
)

// Worth is what one more man of a kind adds to a score, in the unit of eval.Scale.
type Worth struct {
	Kind position.Kind
	// Error is the half-width of a 95% interval.
	Value, Error float64
}

// Worths fits the games' results to the difference in men at their starts. Chance
// dealt those out, so the figures owe nothing to what the evaluation believes. A
// kind in which no start is unequal is left out.
func Worths(games []Game) (worths []Worth) {
	kinds := [...]position.Kind{position.Pawn, position.Rook, position.Queen}
	leads, results := make([][position.KindLimit]float64, len(games)), make([]float64, len(games))
	for i := range games {
		board := games[i].start()
		for _, man := range board.AppendMen(nil) {
			leads[i][man.Piece.Kind()] += 1 - 2*float64(man.Piece.Color())
		}
		if results[i] = games[i].playOut(board); board.State().Turn == position.Black {
			results[i] = 1 - results[i]
		}
	}
	// Newton's method, one kind at a time: the leads are nearly independent.
	const rounds = 20
	var values [position.KindLimit]float64
	for range rounds {
		worths = worths[:0]
		for _, kind := range kinds {
			var slope, curve, scatter float64
			for i, lead := range leads {
				var logit float64
				for k, men := range lead {
					logit += men * values[k]
				}
				expected := float64(sigmoid(float32(logit)))
				pull := lead[kind] * (results[i] - expected)
				slope, scatter = slope+pull, scatter+pull*pull
				curve += lead[kind] * lead[kind] * expected * (1 - expected)
			}
			if curve > 0 {
				values[kind] += slope / curve
				worths = append(worths, Worth{kind, values[kind] * eval.Scale, 1.96 * math.Sqrt(scatter) / curve * eval.Scale})
			}
		}
	}
	return worths
}
