package train

import (
	"math/rand/v2"
	"unsafe"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/internal/memory"
)

// dense is a small layer in which every unit weighs every input.
type dense struct {
	inputs int
	// Each of these has a row for each input, and then a block of rows of which the
	// first is for the biases.
	weights, gradients, steps grid
	moments                   []kernel.Moments
	// unit is the integer that stands for a weight of 1 in the engine, and clip the largest weight.
	unit, clip float32
	// rounded has the inputs' weights as the engine will, so that the rest make up
	// for it. backward is its transpose.
	rounded, backward kernel.Matrix
}

// grid is one piece of memory, as the kernels for matrices and those of the optimiser take it.
type grid struct {
	kernel.Matrix
	all []kernel.Floats
}

func newGrid(rows, columns int) grid {
	all := memory.Aligned[kernel.Floats](rows * columns / kernel.Columns)
	return grid{kernel.NewMatrix(unsafe.Slice(&all[0][0], rows*columns), rows, columns), all}
}

func newMatrix(rows, columns int) kernel.Matrix { return newGrid(rows, columns).Matrix }

func newDense(inputs, units int, unit, clip float32) *dense {
	rows := inputs + kernel.BlockRows
	d := &dense{inputs: inputs, weights: newGrid(rows, units), gradients: newGrid(rows, units), steps: newGrid(rows, units), unit: unit, clip: clip}
	d.moments, d.rounded, d.backward = make([]kernel.Moments, len(d.weights.all)), newMatrix(inputs, units), newMatrix(units, inputs)
	return d
}

// randomize gives some units small weights, and a bias that lets them be active.
func (d *dense) randomize(random *rand.Rand, firstUnit, endUnit int, deviation float64, bias float32) {
	for unit := firstUnit; unit < endUnit; unit++ {
		for input := range d.inputs {
			*d.weights.At(input, unit) = float32(random.NormFloat64() * deviation)
		}
		*d.weights.At(d.inputs, unit) = bias
	}
}

func (d *dense) round() {
	roundWeights(d.rounded.Data, d.weights.Data[:len(d.rounded.Data)], d.unit)
	for input := range d.inputs {
		for unit, weight := range d.rounded.Data[input*d.rounded.Columns:][:d.rounded.Columns] {
			d.backward.Data[unit*d.inputs+input] = weight
		}
	}
}

var one = []float32{1}

// forward finds the units' sums, with a row for each row of inputs.
func (d *dense) forward(k *kernel.Set, sums, inputs *kernel.Matrix) {
	biases := d.weights.Data[len(d.rounded.Data):][:sums.Columns]
	for row := range sums.Rows {
		copy(sums.Data[row*sums.RowStep:], biases)
	}
	k.Multiply(sums, inputs, &d.rounded)
}

// passBack takes the slopes of the sums, and adds to the gradients and to the inputs' slopes.
func (d *dense) passBack(k *kernel.Set, slopes, inputs, inputSlopes *kernel.Matrix) {
	ofWeights, ofBiases := d.gradients.SomeRows(0, d.inputs), d.gradients.SomeRows(d.inputs, kernel.BlockRows)
	k.Multiply(&ofWeights, inputs.Transposed(), slopes)
	k.Multiply(&ofBiases, &kernel.Matrix{Data: one, Rows: kernel.BlockRows, Columns: slopes.Rows}, slopes)
	k.Multiply(inputSlopes, slopes, &d.backward)
}

func (d *dense) step(k *kernel.Set, adam *kernel.Adam) {
	k.Steps(d.steps.all, d.moments, d.gradients.all, adam)
	descend(d.weights.Data, d.steps.Data, adam.Keep, d.clip)
	d.round()
}
