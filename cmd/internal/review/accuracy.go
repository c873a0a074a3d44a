package review

import (
	"math"

	"halftwist/position"
)

// The formulas here are Lichess's. They count in points of winning percentage, which
// runs from 0 to 100 as chances do from -1 to 1.
const pointsPerChance = 50

// accuracy rates one move.
func accuracy(loss float64) float64 {
	const benefitOfDoubt = 1
	return max(0, min(103.1668*math.Exp(-0.04354*pointsPerChance*loss)-3.1669+benefitOfDoubt, 100))
}

// gameAccuracy rates each side by two means of its moves. One gives most weight to the
// sharp stretches of the game. The harmonic one keeps a blunder from vanishing among
// many easy moves.
func gameAccuracy(moves []Move) (sides [2]float64) {
	var sums [2]struct{ moves, weights, weighted, inverses float64 }
	for i, weight := range volatility(moves) {
		if v, sum := moves[i], &sums[moves[i].Side]; v.Move != position.NoMove {
			sum.moves++
			sum.weights += weight
			sum.weighted += weight * v.Accuracy
			sum.inverses += 1 / max(v.Accuracy, 1)
		}
	}
	for side, sum := range sums {
		if sum.moves > 0 {
			sides[side] = (sum.weighted/sum.weights + sum.moves/sum.inverses) / 2
		}
	}
	return sides
}

// volatility gives each move the standard deviation of White's winning percentage over
// the last few positions, the one after it included.
func volatility(moves []Move) []float64 {
	const least, most = 0.5, 12
	var points []float64
	for i, v := range moves {
		forWhite := pointsPerChance * (1 - 2*float64(v.Side))
		if i == 0 {
			points = append(points, forWhite*Chances(v.Best.Score))
		}
		points = append(points, forWhite*Chances(v.Played.Score))
	}
	width := max(2, min(len(moves)/10, 8))
	weights := make([]float64, len(moves))
	for i := range weights {
		var mean, variance float64
		window := points[max(i+2-width, 0):][:width]
		for _, p := range window {
			mean += p / float64(width)
		}
		for _, p := range window {
			variance += (p - mean) * (p - mean) / float64(width)
		}
		weights[i] = max(least, min(math.Sqrt(variance), most))
	}
	return weights
}
