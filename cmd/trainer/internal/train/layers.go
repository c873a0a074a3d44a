package train

import (
	"math/rand/v2"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

const (
	// tileRecords is how many records go through a layer stack together.
	tileRecords = 32
	// Each unit of a hidden layer has two outputs.
	firstOutputs, allOutputs = 2 * nnue.FirstUnits, 2 * (nnue.FirstUnits + nnue.SecondUnits)

	laterUnit, laterClip = 1024, 3.99
)

// layerStack is the layers of one output bucket, in training.
type layerStack struct {
	// last is as wide as the kernels need, but only its unit 0 counts. Its bias is among the model's.
	first, second, last *dense

	// records are those of the batch that are this output bucket's, and perspectives the mover's and
	// the opponent's perspective of each.
	records      []int32
	perspectives [2][]int32
	// firstSums is of the last forward pass, with a row for each of records.
	firstSums []float32
}

// tile is one thread's memory for some records of a layer stack.
type tile struct {
	activations, activationSlopes kernel.Matrix
	// outputs has those of both hidden layers.
	outputs, outputSlopes kernel.Matrix
	secondSums, lastSums  kernel.Matrix
}

func newTile(width int) *tile {
	of := func(columns int) kernel.Matrix { return newMatrix(tileRecords, columns) }
	return &tile{of(2 * width), of(2 * width), of(allOutputs), of(allOutputs), of(nnue.SecondUnits), of(kernel.BlockColumns)}
}

// byLayer divides the columns of a tile's outputs, or of their slopes.
func byLayer(both *kernel.Matrix) (first, second kernel.Matrix) {
	return both.SomeColumns(0, firstOutputs), both.SomeColumns(firstOutputs, allOutputs-firstOutputs)
}

func newLayerStack(width int) *layerStack {
	return &layerStack{
		first:  newDense(2*width, nnue.FirstUnits, nnue.OutputUnit, clip),
		second: newDense(firstOutputs, nnue.SecondUnits, laterUnit, laterClip),
		last:   newDense(allOutputs, kernel.BlockColumns, laterUnit, laterClip),
	}
}

func (h *layerStack) layers() [3]*dense { return [3]*dense{h.first, h.second, h.last} }

// grow starts from a plain output layer, whose score the layers at first change little.
func (h *layerStack) grow(slabs []*slab, outputBucket int, random *rand.Rand) {
	h.first.randomize(random, 1, nnue.FirstUnits, 0.04, 0.2)
	h.second.randomize(random, 0, nnue.SecondUnits, 0.2, 0.1)
	h.last.randomize(random, 0, 1, 0.1, 0)
	input := 0
	for side := range 2 {
		for _, s := range slabs {
			for _, weight := range &s.outputWeights[2*outputBucket+side] {
				*h.first.weights.At(input, 0) = weight
				input++
			}
		}
	}
}

// gather finds the output bucket's records in a batch.
func (h *layerStack) gather(b *batch, outputBucket int) {
	h.records, h.perspectives = h.records[:0], [2][]int32{h.perspectives[0][:0], h.perspectives[1][:0]}
	for record, perspectives := range b.places {
		if b.outputBucket(record) == outputBucket {
			h.records, h.perspectives = append(h.records, int32(record)), [2][]int32{append(h.perspectives[0], perspectives[0]), append(h.perspectives[1], perspectives[1])}
		}
	}
	h.firstSums = resize(h.firstSums, (len(h.records)+tileRecords)*nnue.FirstUnits)
}

// eachTile passes on where each tile starts in h.records, its records and their first sums.
func (h *layerStack) eachTile(do func(start int, records []int32, firstSums *kernel.Matrix)) {
	for start := 0; start < len(h.records); start += tileRecords {
		sums := kernel.NewMatrix(h.firstSums[start*nnue.FirstUnits:], tileRecords, nnue.FirstUnits)
		do(start, h.records[start:min(start+tileRecords, len(h.records))], &sums)
	}
}

// eachSlab applies a kernel to a tile's accumulators, and to their columns of a matrix.
func (h *layerStack) eachSlab(slabs []*slab, start int, whole *kernel.Matrix, do func(*kernel.Matrix, []kernel.Shorts, []int32)) {
	var part kernel.Matrix
	for side, perspectives := range h.perspectives {
		for i, s := range slabs {
			part = whole.SomeColumns((side*len(slabs)+i)*kernel.Columns, kernel.Columns)
			do(&part, s.accumulators, perspectives[start:min(start+tileRecords, len(perspectives))])
		}
	}
}

// forward writes the output of each of the output bucket's records, but for the last bias.
func (h *layerStack) forward(k *kernel.Set, slabs []*slab, t *tile, outputs []float32) {
	h.eachTile(func(start int, records []int32, firstSums *kernel.Matrix) {
		h.eachSlab(slabs, start, &t.activations, k.SCReLU)
		h.first.forward(k, firstSums, &t.activations)
		h.findOutputs(k, t, firstSums)
		clear(t.lastSums.Data)
		k.Multiply(&t.lastSums, &t.outputs, &h.last.rounded)
		for row, record := range records {
			outputs[record] = *firstSums.At(row, 0) + *t.lastSums.At(row, 0)
		}
	})
}

func (h *layerStack) findOutputs(k *kernel.Set, t *tile, firstSums *kernel.Matrix) {
	first, second := byLayer(&t.outputs)
	k.Activate(&first, firstSums)
	h.second.forward(k, &t.secondSums, &first)
	k.Activate(&second, &t.secondSums)
}

// backward takes each perspective's error in the last forward pass. It adds to the gradients,
// and puts the slopes of the slabs' accumulators in their place.
func (h *layerStack) backward(k *kernel.Set, slabs []*slab, t *tile, errors []float32) {
	firstLayer, _ := byLayer(&t.outputs)
	firstSlopes, secondSlopes := byLayer(&t.outputSlopes)
	h.eachTile(func(start int, records []int32, firstSums *kernel.Matrix) {
		h.eachSlab(slabs, start, &t.activations, k.SCReLU)
		h.findOutputs(k, t, firstSums)
		clear(t.lastSums.Data)
		clear(t.outputSlopes.Data)
		clear(t.activationSlopes.Data)
		// From here on, each layer's sums give way to their slopes.
		for row := range records {
			*t.lastSums.At(row, 0) = errors[h.perspectives[0][start+row]]
		}
		h.last.passBack(k, &t.lastSums, &t.outputs, &t.outputSlopes)
		k.SumSlopes(&secondSlopes, &t.secondSums)
		h.second.passBack(k, &t.secondSums, &firstLayer, &firstSlopes)
		k.SumSlopes(&firstSlopes, firstSums)
		for row := range records {
			*firstSums.At(row, 0) += *t.lastSums.At(row, 0)
		}
		h.first.passBack(k, firstSums, &t.activations, &t.activationSlopes)
		h.eachSlab(slabs, start, &t.activationSlopes, k.SCReLUSlopes)
	})
}
