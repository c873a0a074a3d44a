package teacher

import (
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/internal/memory"
)

// dense is a layer of a stack, in blocks of sixteen outputs.
type dense struct {
	biases  []int32
	weights [][]kernel.AffineGroup
}

// readDense puts each input's weights at the place where the input will lie.
func readDense(r *reader, outputs, inputs int, place func(input int) int) dense {
	d, stored := dense{biases: make([]int32, outputs)}, make([]int8, outputs*inputs)
	r.plain(d.biases)
	r.plain(stored)
	for range outputs / 16 {
		d.weights = append(d.weights, memory.Aligned[kernel.AffineGroup](inputs/4))
	}
	for i, weight := range stored {
		output, slot := i/inputs, place(i%inputs)
		d.weights[output/16][slot/4][output%16][slot%4] = weight
	}
	return d
}

func inOrder(input int) int { return input }

// productPlace finds an input among both sides' products.
func productPlace(input int) int {
	const side = len(kernel.Products{})
	return input/side*side + kernel.ProductSlot(input%side)
}

func (d *dense) apply(k *kernel.Set, inputs []uint8, work *scratch) []int32 {
	outputs := work.outputs[:copy(work.outputs[:], d.biases)]
	for i, block := range d.weights {
		k.Affine((*[16]int32)(outputs[16*i:]), inputs, block)
	}
	return outputs
}

// activate writes the squares of some outputs, and then the outputs themselves,
// all brought down by shift bits and clamped to seven.
func activate(hidden []uint8, outputs []int32, shift int) {
	for i, x := range outputs {
		hidden[i] = uint8(min(int64(x)*int64(x)>>(2*shift+7), 127))
		hidden[len(outputs)+i] = uint8(min(max(x>>shift, 0), 127))
	}
}

// lastLayer has a single output.
type lastLayer struct {
	bias    int32
	weights []int8
}

func readLastLayer(r *reader, inputs int) lastLayer {
	l := lastLayer{weights: make([]int8, inputs)}
	r.plain(&l.bias)
	r.plain(l.weights)
	return l
}

func (l *lastLayer) apply(inputs []uint8) int32 {
	total := l.bias
	for i, weight := range l.weights {
		total += int32(weight) * int32(inputs[i])
	}
	return total
}
