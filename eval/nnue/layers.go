package nnue

import "unsafe"

// The sizes of a layered output's hidden layers.
const (
	FirstUnits  = 16
	SecondUnits = 32
)

// The integers that stand for 1 in a layered output.
const (
	activationUnit = 128
	// hiddenUnit is that of the first layer's sums, and of both layers' outputs.
	hiddenUnit      = activationUnit * OutputUnit
	laterWeightUnit = 1024
	laterSumUnit    = hiddenUnit * laterWeightUnit
)

// firstGroup holds the weights from four activations to each unit of the first layer.
// Where those activations are all zero, the weights are never fetched.
type firstGroup [FirstUnits][4]int8

// outputPair is a unit's two outputs, its accumulator and the sum's square, or their weights.
type outputPair [2]int16

// laterLayers is all of a layered output but its first weights and its last bias.
type laterLayers struct {
	FirstBiases  [FirstUnits]int32
	SecondBiases [SecondUnits]int32
	Second       [FirstUnits][SecondUnits]outputPair
	// Last weighs the units of both layers.
	Last [FirstUnits + SecondUnits]outputPair
}

// layerWork is the memory of the kernel for layered outputs.
//
//nolint:unused // the linter does not read assembly
type layerWork struct {
	activations [2*maxWidth + 64]uint8
	hidden      [FirstUnits + SecondUnits]outputPair
	// busy tells which groups of activations are not all zero, as suits each kernel.
	busy [2*maxWidth/4 + 16]uint32
}

func layersGo(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) (total int32) {
	sums, groups := later.FirstBiases, unsafe.Slice(first, 2*width/4)
	for side, sum := range [2]*int16{ours, theirs} {
		for i, value := range unsafe.Slice(sum, width) {
			active := min(max(int32(value), 0), InputUnit)
			square, group := (active*active+256)>>9, &groups[(side*width+i)/4]
			for unit := 0; unit < FirstUnits && square != 0; unit++ {
				sums[unit] += square * int32(group[unit][i%4])
			}
		}
	}
	second := later.SecondBiases
	for i, sum := range sums {
		work.hidden[i] = activate(sum)
		for unit, weights := range &later.Second[i] {
			second[unit] += work.hidden[i].weigh(weights)
		}
	}
	for i, sum := range second {
		work.hidden[FirstUnits+i] = activate(sum >> 10)
	}
	for i, outputs := range &work.hidden {
		total += outputs.weigh(later.Last[i])
	}
	return total + sums[0]*laterWeightUnit
}

// activate clamps both outputs to 0..1, so only the square tells of a negative sum.
func activate(sum int32) outputPair {
	sum = min(max(sum, -hiddenUnit), hiddenUnit)
	return outputPair{int16(max(sum, 0)), int16(sum * sum / hiddenUnit)}
}

func (p outputPair) weigh(weights outputPair) int32 {
	return int32(p[0])*int32(weights[0]) + int32(p[1])*int32(weights[1])
}
