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

// The bounds of a move's volatility.
const leastVolatility, mostVolatility = 0.5, 12

// Accuracy rates some of one side's moves by two means. One gives most weight to the
// sharp stretches of the game. The harmonic one keeps a blunder from vanishing among
// many easy moves. It is 0 for no moves.
func Accuracy(moves []Move) float64 {
	var count, weights, weighted, inverses float64
	for _, v := range moves {
		if v.Move != position.NoMove {
			weight := max(leastVolatility, min(v.volatility, mostVolatility))
			count, weights, weighted, inverses = count+1, weights+weight, weighted+weight*v.Accuracy, inverses+1/max(v.Accuracy, 1)
		}
	}
	if count == 0 {
		return 0
	}
	return (weighted/weights + count/inverses) / 2
}

// setVolatility gives each move the standard deviation of White's winning percentage over
// the last few positions, the one after it included.
func setVolatility(moves []Move) {
	var points []float64
	for i, v := range moves {
		forWhite := pointsPerChance * (1 - 2*float64(v.Side))
		if i == 0 {
			points = append(points, forWhite*Chances(v.Best.Score))
		}
		points = append(points, forWhite*Chances(v.Played.Score))
	}
	width := max(2, min(len(moves)/10, 8))
	for i := range moves {
		var mean, variance float64
		window := points[max(i+2-width, 0):][:width]
		for _, p := range window {
			mean += p / float64(width)
		}
		for _, p := range window {
			variance += (p - mean) * (p - mean) / float64(width)
		}
		moves[i].volatility = math.Sqrt(variance)
	}
}
