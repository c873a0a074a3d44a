package nnue

import (
	"math"

	"halftwist/position"
)

// Part is one table of a network's weights.
type Part int

// The parts. Each of their rows has Width weights, but for the biases'.
const (
	// ZonedPart has the rows of each zone in turn.
	ZonedPart Part = iota
	// CommonPart has the rows that all zones share. Its weights stay within ±0.498.
	CommonPart
	// HeadPart has, for each head, a row for the mover's sum and one for the
	// opponent's. Its weights stay within ±1.98.
	HeadPart
	// BiasPart is one row, with a bias for each head.
	BiasPart
)

// Rows returns the number of rows in a part.
func (n *Network) Rows(part Part) int {
	return [...]int{len(n.Inputs) / n.Width, len(n.common) / n.Width, 2 * Heads, 1}[part]
}

// Row returns a copy of one row's weights, as real numbers. A score is the
// network's output times eval.Scale.
func (n *Network) Row(part Part, row int) []float32 {
	switch from, to := row*n.Width, (row+1)*n.Width; part {
	case ZonedPart:
		return reals(n.Inputs[from:to], InputUnit)
	case CommonPart:
		return reals(n.common[from:to], InputUnit)
	case HeadPart:
		return reals(n.Outputs[from:to], HeadUnit)
	}
	return reals(n.Biases[:], InputUnit*HeadUnit)
}

// Build makes a network for one of a board's feature sets. fill gets each row as
// zeros. What it writes there is rounded, and clamped to what the part can hold.
func Build(board position.Position, featureSetName string, shape Shape, fill func(part Part, row int, weights []float32)) (*Network, error) {
	set, err := featureSet(board, featureSetName, shape.Zones)
	if err != nil {
		return nil, err
	}
	n, err := newNetwork(shape, inputs{featureSetName, set.Layout().ZoneRows, set.Layout().CommonRows})
	if err != nil {
		return nil, err
	}
	fillPart(n.Inputs, n.Width, InputUnit, math.MaxInt16, ZonedPart, fill)
	fillPart(n.common, n.Width, InputUnit, math.MaxInt8, CommonPart, fill)
	fillPart(n.Outputs, n.Width, HeadUnit, maxHeadWeight, HeadPart, fill)
	fillPart(n.Biases[:], Heads, InputUnit*HeadUnit, math.MaxInt32, BiasPart, fill)
	return n, nil
}

type integer interface{ int8 | int16 | int32 }

func reals[T integer](stored []T, unit float32) []float32 {
	weights := make([]float32, len(stored))
	for i, weight := range stored {
		weights[i] = float32(weight) / unit
	}
	return weights
}

func fillPart[T integer](stored []T, width int, unit float32, limit float64, part Part, fill func(Part, int, []float32)) {
	weights := make([]float32, width)
	for row := range len(stored) / width {
		clear(weights)
		fill(part, row, weights)
		for i, weight := range weights {
			stored[row*width+i] = T(min(max(math.RoundToEven(float64(weight*unit)), -limit), limit))
		}
	}
}
