package nnue

import (
	"math"

	"halftwist/eval"
	"halftwist/position"
)

// Part is one table of a network's weights.
type Part int

// The parts. A row has Width weights, unless its part says otherwise.
const (
	// BucketedPart has the rows of each king bucket in turn.
	BucketedPart Part = iota
	// CommonPart has the rows that all king buckets share. Its weights stay within ±0.498.
	CommonPart
	// OutputPart has, for each plain output, a row for the mover's accumulator and one for the
	// opponent's. Its weights stay within ±1.98.
	OutputPart
	// BiasPart is one row, with a bias for each output bucket.
	BiasPart
	// FirstPart has, for each layered output, a row for each squared activation and then
	// one of biases. The activations are the mover's and then the opponent's, times 255²/256².
	// A row has FirstUnits weights, which stay within ±1.98. Unit 0's sum is also added
	// to the output, as a plain output's is.
	FirstPart
	// SecondPart is like FirstPart, for the first layer's outputs: its accumulators and then their
	// squares, each clamped to 0..1. A row has SecondUnits weights, which stay within ±3.99.
	SecondPart
	// LastPart has a row for each layered output, which weighs the outputs of both
	// layers. Its weights stay within ±3.99.
	LastPart
)

const (
	secondRows = 2*FirstUnits + 1
	// maxLaterWeight lets a sum of the second layer fit 32 bits.
	maxLaterWeight = 4*laterWeightUnit - 1
)

// Rows returns the number of rows in a part.
func (n *Network) Rows(part Part) int {
	rows := [LastPart + 1]int{BucketedPart: len(n.bucketed) / n.Width, CommonPart: len(n.common) / n.Width, OutputPart: 2 * eval.OutputBuckets, BiasPart: 1}
	if n.Layered() {
		rows[OutputPart], rows[FirstPart], rows[SecondPart], rows[LastPart] = 0, eval.OutputBuckets*(2*n.Width+1), eval.OutputBuckets*secondRows, eval.OutputBuckets
	}
	return rows[part]
}

// Row returns a copy of one row's weights, as real numbers. A score is the
// network's output times eval.Scale.
func (n *Network) Row(part Part, row int) []float32 { return n.stored(part, row).reals() }

// Build makes a network with plain outputs for one of a board's feature sets. fill gets each
// row as zeros. What it writes there is rounded, and clamped to what the part can hold.
func Build(board position.Position, featureSetName string, shape Shape, fill func(part Part, row int, weights []float32)) (*Network, error) {
	return build(board, featureSetName, shape, false, fill)
}

// BuildLayered is Build for layered outputs.
func BuildLayered(board position.Position, featureSetName string, shape Shape, fill func(part Part, row int, weights []float32)) (*Network, error) {
	return build(board, featureSetName, shape, true, fill)
}

func build(board position.Position, featureSetName string, shape Shape, layered bool, fill func(Part, int, []float32)) (*Network, error) {
	set, err := featureSet(board, featureSetName, shape.KingBuckets)
	if err != nil {
		return nil, err
	}
	n, err := newNetwork(shape, inputs{featureSetName, set.Layout().BucketRows, set.Layout().CommonRows})
	if err != nil {
		return nil, err
	}
	if layered {
		n.addLayers()
	}
	for part := range LastPart + 1 {
		for row := range n.Rows(part) {
			stored := n.stored(part, row)
			weights := stored.reals()
			fill(part, row, weights)
			stored.set(weights)
		}
	}
	return n, nil
}

// storedRow is a row of integers, however they lie in memory.
type storedRow interface {
	reals() []float32
	set(weights []float32)
}

func (n *Network) stored(part Part, row int) storedRow {
	from, to := row*n.Width, (row+1)*n.Width
	switch part {
	case BucketedPart:
		return inLine(n.bucketed[from:to], InputUnit, math.MaxInt16)
	case CommonPart:
		return inLine(n.common[from:to], InputUnit, math.MaxInt8)
	case OutputPart:
		return inLine(n.outputs[from:to], OutputUnit, maxOutputWeight)
	case FirstPart:
		bucket, input := row/(2*n.Width+1), row%(2*n.Width+1)
		if input == 2*n.Width {
			return inLine(n.later[bucket].FirstBiases[:], hiddenUnit, math.MaxInt32)
		}
		group := &n.first[(bucket*2*n.Width+input)/4]
		return integers[int8]{FirstUnits, OutputUnit, maxOutputWeight, func(i int) *int8 { return &group[i][input%4] }}
	case SecondPart:
		later, input := &n.later[row/secondRows], row%secondRows
		if input == 2*FirstUnits {
			return inLine(later.SecondBiases[:], laterSumUnit, math.MaxInt32)
		}
		from := &later.Second[input%FirstUnits]
		return integers[int16]{SecondUnits, laterWeightUnit, maxLaterWeight, func(i int) *int16 { return &from[i][input/FirstUnits] }}
	case LastPart:
		return integers[int16]{2 * (FirstUnits + SecondUnits), laterWeightUnit, maxLaterWeight, n.later[row].lastWeight}
	}
	if n.Layered() {
		return inLine(n.biases[:], laterSumUnit, math.MaxInt32)
	}
	return inLine(n.biases[:], InputUnit*OutputUnit, math.MaxInt32)
}

func (l *laterLayers) lastWeight(output int) *int16 {
	if second := output - 2*FirstUnits; second >= 0 {
		return &l.Last[FirstUnits+second%SecondUnits][second/SecondUnits]
	}
	return &l.Last[output%FirstUnits][output/FirstUnits]
}

type integers[T int8 | int16 | int32] struct {
	length int
	unit   float32
	limit  float64
	at     func(i int) *T
}

func inLine[T int8 | int16 | int32](stored []T, unit float32, limit float64) storedRow {
	return integers[T]{len(stored), unit, limit, func(i int) *T { return &stored[i] }}
}

func (r integers[T]) reals() []float32 {
	weights := make([]float32, r.length)
	for i := range weights {
		weights[i] = float32(*r.at(i)) / r.unit
	}
	return weights
}

func (r integers[T]) set(weights []float32) {
	for i, weight := range weights {
		*r.at(i) = T(min(max(math.RoundToEven(float64(weight*r.unit)), -r.limit), r.limit))
	}
}
