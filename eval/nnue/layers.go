package nnue

import "unsafe"

// LayerUnits is the size of both hidden layers in a layered head.
const LayerUnits = 32

// The integers that stand for 1 in a layered head.
const (
	productUnit     = 128
	firstWeightUnit = 64
	// hiddenUnit is that of the first layer's sums, and of both layers' outputs.
	hiddenUnit      = productUnit * firstWeightUnit
	laterWeightUnit = 1024
	laterSumUnit    = hiddenUnit * laterWeightUnit
)

// firstGroup holds the weights from four products to each unit of the first layer.
// Where those products are all zero, the weights are never fetched.
type firstGroup [LayerUnits][4]int8

// outputPair is a unit's two outputs, its sum and the sum's square, or their weights.
type outputPair [2]int16

// laterLayers is all of a layered head but its first weights and its last bias.
type laterLayers struct {
	FirstBiases, SecondBiases [LayerUnits]int32
	// Second is indexed by the unit of the first layer, and then that of the second.
	Second [LayerUnits][LayerUnits]outputPair
	// Last weighs the units of both layers.
	Last [2 * LayerUnits]outputPair
}

// layerWork is the memory of the kernel for layered heads.
type layerWork struct {
	products [maxWidth]uint8
	hidden   [2 * LayerUnits]outputPair
	// busy tells which groups of products are not all zero, as suits each kernel.
	busy [maxWidth / 4]uint16 //nolint:unused // the linter does not read assembly
}

func layersGo(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) (total int32) {
	clamp := func(sum int16) int32 { return min(max(int32(sum), 0), InputUnit) }
	for side, sum := range [2]*int16{ours, theirs} {
		sums := unsafe.Slice(sum, width)
		for i, low := range sums[:width/2] {
			work.products[side*width/2+i] = uint8((clamp(low)*clamp(sums[width/2+i]) + 256) >> 9)
		}
	}
	sums, groups := later.FirstBiases, unsafe.Slice(first, width/4)
	for i, product := range work.products[:width] {
		for unit := 0; unit < LayerUnits && product != 0; unit++ {
			sums[unit] += int32(product) * int32(groups[i/4][unit][i%4])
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
		work.hidden[LayerUnits+i] = activate(sum >> 10)
	}
	for i, outputs := range &work.hidden {
		total += outputs.weigh(later.Last[i])
	}
	return total
}

// activate clamps both outputs to 0..1, so only the square tells of a negative sum.
func activate(sum int32) outputPair {
	sum = min(max(sum, -hiddenUnit), hiddenUnit)
	return outputPair{int16(max(sum, 0)), int16(sum * sum / hiddenUnit)}
}

func (p outputPair) weigh(weights outputPair) int32 {
	return int32(p[0])*int32(weights[0]) + int32(p[1])*int32(weights[1])
}
