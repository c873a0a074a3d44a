package mobiustune

import (
	"fmt"
	"io"
	"math"

	"halftwist/eval"
	"halftwist/position"
)

// Worth is what one more piece of a kind adds to a score, in the unit of eval.Scale.
type Worth struct {
	Kind position.Kind
	// Error is the half-width of a 95% interval.
	Value, Error float64
}

var valuedKinds = [...]position.Kind{position.Pawn, position.Rook, position.Queen}

// byKind has a number for each of valuedKinds.
type byKind [len(valuedKinds)]float64

func (a byKind) dot(b byKind) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// Worths fits the games' results to the difference in pieces at their starts. Chance
// dealt those out, so the figures owe nothing to what the evaluation believes. A
// kind in which no start is unequal is left out.
func Worths(games []Game) (worths []Worth) {
	leads, results := make([]byKind, len(games)), make([]float64, len(games))
	var unequal byKind
	for i := range games {
		board := games[i].start()
		var counts [position.KindLimit]float64
		for _, piece := range board.AppendPieces(nil) {
			counts[piece.Piece.Kind()] += 1 - 2*float64(piece.Piece.Color())
		}
		for k, kind := range valuedKinds {
			leads[i][k] = counts[kind]
			unequal[k] += math.Abs(counts[kind])
		}
		if results[i] = games[i].playOut(board); board.State().Turn == position.Black {
			results[i] = 1 - results[i]
		}
	}
	// Newton's method. Each game pulls the values a little, and their error is the
	// scatter of those pulls.
	const rounds = 12
	var values, scatter byKind
	for range rounds {
		expected := func(lead byKind) float64 { return 1 / (1 + math.Exp(-lead.dot(values))) }
		var curve [len(values)]byKind
		for _, lead := range leads {
			p := expected(lead)
			for i := range len(curve) * len(curve) {
				row, column := i/len(curve), i%len(curve)
				curve[row][column] += lead[row] * lead[column] * p * (1 - p)
			}
		}
		inverse, next := invert(curve), values
		scatter = byKind{}
		for i, lead := range leads {
			miss := results[i] - expected(lead)
			for k := range next {
				pull := inverse[k].dot(lead) * miss
				next[k], scatter[k] = next[k]+pull, scatter[k]+pull*pull
			}
		}
		values = next
	}
	for k, kind := range valuedKinds {
		if unequal[k] > 0 {
			worths = append(worths, Worth{kind, values[k] * eval.Scale, 1.96 * math.Sqrt(scatter[k]) * eval.Scale})
		}
	}
	return worths
}

// invert inverts a symmetric matrix by its cofactors, after adding a little to the
// diagonal for the sake of kinds that the games do not tell apart.
func invert(m [3]byKind) (inverse [3]byKind) {
	for i := range m {
		m[i][i] += 1e-3
	}
	for i := range m {
		a, b := m[(i+1)%3], m[(i+2)%3]
		for j := range a {
			inverse[i][j] = a[(j+1)%3]*b[(j+2)%3] - a[(j+2)%3]*b[(j+1)%3]
		}
	}
	determinant := m[0].dot(inverse[0])
	for i := range 3 * 3 {
		inverse[i/3][i%3] /= determinant
	}
	return inverse
}

// WriteWorths tells what the pieces were worth in some games.
func WriteWorths(w io.Writer, games []Game) {
	for _, worth := range Worths(games) {
		fmt.Fprintf(w, "A %v is worth %.0f ± %.0f\n", worth.Kind, worth.Value, worth.Error)
	}
}
