package train

import (
	"math"
	"math/rand/v2"
	"unsafe"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

const (
	// outputCount is that of one layer: two for each unit.
	outputCount = 2 * nnue.LayerUnits
	// firstUnit is the integer that stands for a first weight of 1 in the engine.
	firstUnit = 64
	laterClip = 3.99
)

// units holds a value for each unit of a hidden layer.
type units [nnue.LayerUnits]float32

func (u *units) add(other *units, factor float32) {
	for i := range u {
		u[i] += factor * other[i]
	}
}

func (u *units) dot(other *units) (total float32) {
	for i := range u {
		total += u[i] * other[i]
	}
	return total
}

// layers holds a value for each weight of a layered head, in the rows of package nnue.
type layers struct {
	// all is the same memory, as the optimiser's kernels take it.
	all           []kernel.Floats
	first, second []units
	last          *[2 * outputCount]float32
}

func newLayers(width int) layers {
	const perRow = kernel.Columns / nnue.LayerUnits
	count := width + 1 + outputCount + 1
	all := make([]kernel.Floats, 1+(count+perRow-1)/perRow)
	rows := unsafe.Slice((*units)(unsafe.Pointer(&all[1])), count)
	return layers{all, rows[:width+1], rows[width+1:], &all[0]}
}

// layeredHead is a head being trained. Its last bias is among the model's.
type layeredHead struct {
	weights, gradients, steps layers
	moments                   []kernel.Moments
	// rounded has the first weights as the engine will, so that the rest make up for it.
	rounded []units

	// These are of the last forward pass.
	products []product
	sums     [2]units
	outputs  [2][outputCount]float32
}

// product is an input of the first layer whose factors are both above zero.
type product struct {
	input int
	value float32
	// factors is where they lie among a slab's activations.
	factors *[2]int16
}

func newLayeredHead(width int) *layeredHead {
	h := &layeredHead{weights: newLayers(width), gradients: newLayers(width), steps: newLayers(width), rounded: make([]units, width)}
	h.moments = make([]kernel.Moments, len(h.weights.all))
	return h
}

func (h *layeredHead) randomize(random *rand.Rand) {
	for row := range h.weights.all {
		fillNormal(&h.weights.all[row], random, 0.1)
	}
}

func (h *layeredHead) round() {
	for input := range h.rounded {
		roundWeights(h.rounded[input][:], h.weights.first[input][:], firstUnit)
	}
}

// multiply finds the products of a record's views. It zeroes the factors of all
// others, which is also their slope.
func (h *layeredHead) multiply(slabs []*slab, views [2]int32) {
	h.products = h.products[:0]
	input := 0
	for _, view := range views {
		for _, s := range slabs {
			for pair := range &s.activations[view] {
				factors := &s.activations[view][pair]
				if value := int(factors[0]) * int(factors[1]); value != 0 {
					h.products = append(h.products, product{input + pair, float32((value+256)>>9) / 128, factors})
				} else {
					*factors = [2]int16{}
				}
			}
			input += len(kernel.Shorts{})
		}
	}
}

// forward scores the products, but for the last bias.
func (h *layeredHead) forward() (total float32) {
	w := &h.weights
	h.sums = [2]units{w.first[len(h.rounded)], w.second[outputCount]}
	for _, p := range h.products {
		h.sums[0].add(&h.rounded[p.input], p.value)
	}
	total = h.activate(0)
	for input, value := range &h.outputs[0] {
		h.sums[1].add(&w.second[input], value)
	}
	return total + h.activate(1)
}

// activate finds a layer's outputs, and returns what they add to the score.
func (h *layeredHead) activate(layer int) (total float32) {
	outputs, last := &h.outputs[layer], h.weights.last[layer*outputCount:]
	for unit, sum := range &h.sums[layer] {
		outputs[2*unit], outputs[2*unit+1] = min(max(sum, 0), 1), min(sum*sum, 1)
		total += outputs[2*unit]*last[2*unit] + outputs[2*unit+1]*last[2*unit+1]
	}
	return total
}

// backward adds to the gradients, given the slope of the last forward pass's score,
// and puts each factor's slope in its place.
func (h *layeredHead) backward(slope float32) {
	g := &h.gradients
	var onward [outputCount]float32
	second := h.sumSlopes(1, slope, &onward)
	g.second[outputCount].add(&second, 1)
	for input, value := range &h.outputs[0] {
		g.second[input].add(&second, value)
		onward[input] = second.dot(&h.weights.second[input])
	}
	first := h.sumSlopes(0, slope, &onward)
	g.first[len(h.rounded)].add(&first, 1)
	for _, p := range h.products {
		g.first[p.input].add(&first, p.value)
		perUnit := first.dot(&h.rounded[p.input]) / kernel.One
		*p.factors = [2]int16{factorSlope(p.factors[0], p.factors[1], perUnit), factorSlope(p.factors[1], p.factors[0], perUnit)}
	}
}

// sumSlopes returns the slopes of a layer's sums. onward holds those that its
// outputs have by way of the next layer.
func (h *layeredHead) sumSlopes(layer int, slope float32, onward *[outputCount]float32) (slopes units) {
	last, gradients := h.weights.last[layer*outputCount:], h.gradients.last[layer*outputCount:]
	for i, output := range &h.outputs[layer] {
		gradients[i] += slope * output
		if output <= 0 || output >= 1 {
			continue
		}
		gain := [2]float32{1, 2 * h.sums[layer][i/2]}[i%2]
		slopes[i/2] += gain * (onward[i] + slope*last[i])
	}
	return slopes
}

func factorSlope(own, other int16, perUnit float32) int16 {
	if own == kernel.One {
		return 0
	}
	return int16(min(max(math.RoundToEven(float64(perUnit*float32(other))), -math.MaxInt16), math.MaxInt16))
}

func (h *layeredHead) step(k *kernel.Set, adam *kernel.Adam) {
	k.Steps(h.steps.all, h.moments, h.gradients.all, adam)
	for row := range h.weights.first {
		descend(h.weights.first[row][:], h.steps.first[row][:], adam.Keep, clip)
	}
	for row := range h.weights.second {
		descend(h.weights.second[row][:], h.steps.second[row][:], adam.Keep, laterClip)
	}
	descend(h.weights.last[:], h.steps.last[:], adam.Keep, laterClip)
	h.round()
}
