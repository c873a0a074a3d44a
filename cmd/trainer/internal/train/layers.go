package train

import (
	"math/rand/v2"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

const (
	// tileRecords is how many records go through a layered head together.
	tileRecords = 32
	// Each unit of a hidden layer has two outputs.
	firstOutputs, allOutputs = 2 * nnue.FirstUnits, 2 * (nnue.FirstUnits + nnue.SecondUnits)

	laterUnit, laterClip = 1024, 3.99
)

// layeredHead is a head being trained.
type layeredHead struct {
	// last is as wide as the kernels need, but only its unit 0 counts. Its bias is among the model's.
	first, second, last *dense

	// records are those of the batch that are this head's, and views the mover's and
	// the opponent's view of each.
	records []int32
	views   [2][]int32
	// firstSums is of the last forward pass, with a row for each of records.
	firstSums []float32
}

// tile is one thread's memory for some records of a layered head.
type tile struct {
	squares, squareSlopes kernel.Matrix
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

func newLayeredHead(width int) *layeredHead {
	return &layeredHead{
		first:  newDense(2*width, nnue.FirstUnits, nnue.OutputUnit, clip),
		second: newDense(firstOutputs, nnue.SecondUnits, laterUnit, laterClip),
		last:   newDense(allOutputs, kernel.BlockColumns, laterUnit, laterClip),
	}
}

func (h *layeredHead) layers() [3]*dense { return [3]*dense{h.first, h.second, h.last} }

// grow starts from a plain head, whose score the layers at first change little.
func (h *layeredHead) grow(slabs []*slab, head int, random *rand.Rand) {
	h.first.randomize(random, 1, nnue.FirstUnits, 0.04, 0.2)
	h.second.randomize(random, 0, nnue.SecondUnits, 0.2, 0.1)
	h.last.randomize(random, 0, 1, 0.1, 0)
	input := 0
	for side := range 2 {
		for _, s := range slabs {
			for _, weight := range &s.heads[2*head+side] {
				*h.first.weights.At(input, 0) = weight
				input++
			}
		}
	}
}

// gather finds the head's records in a batch.
func (h *layeredHead) gather(b *batch, head int) {
	h.records, h.views = h.records[:0], [2][]int32{h.views[0][:0], h.views[1][:0]}
	for record, views := range b.places {
		if b.head(record) == head {
			h.records, h.views = append(h.records, int32(record)), [2][]int32{append(h.views[0], views[0]), append(h.views[1], views[1])}
		}
	}
	h.firstSums = resize(h.firstSums, (len(h.records)+tileRecords)*nnue.FirstUnits)
}

// eachTile passes on where each tile starts in h.records, its records and their first sums.
func (h *layeredHead) eachTile(do func(start int, records []int32, firstSums *kernel.Matrix)) {
	for start := 0; start < len(h.records); start += tileRecords {
		sums := kernel.NewMatrix(h.firstSums[start*nnue.FirstUnits:], tileRecords, nnue.FirstUnits)
		do(start, h.records[start:min(start+tileRecords, len(h.records))], &sums)
	}
}

// eachSlab applies a kernel to a tile's activations, and to their columns of a matrix.
func (h *layeredHead) eachSlab(slabs []*slab, start int, whole *kernel.Matrix, do func(*kernel.Matrix, []kernel.Shorts, []int32)) {
	var part kernel.Matrix
	for side, views := range h.views {
		for i, s := range slabs {
			part = whole.SomeColumns((side*len(slabs)+i)*kernel.Columns, kernel.Columns)
			do(&part, s.activations, views[start:min(start+tileRecords, len(views))])
		}
	}
}

// forward writes the output of each of the head's records, but for the last bias.
func (h *layeredHead) forward(k *kernel.Set, slabs []*slab, t *tile, outputs []float32) {
	h.eachTile(func(start int, records []int32, firstSums *kernel.Matrix) {
		h.eachSlab(slabs, start, &t.squares, k.Squares)
		h.first.forward(k, firstSums, &t.squares)
		h.findOutputs(k, t, firstSums)
		clear(t.lastSums.Data)
		k.Multiply(&t.lastSums, &t.outputs, &h.last.rounded)
		for row, record := range records {
			outputs[record] = *firstSums.At(row, 0) + *t.lastSums.At(row, 0)
		}
	})
}

func (h *layeredHead) findOutputs(k *kernel.Set, t *tile, firstSums *kernel.Matrix) {
	first, second := byLayer(&t.outputs)
	k.Activate(&first, firstSums)
	h.second.forward(k, &t.secondSums, &first)
	k.Activate(&second, &t.secondSums)
}

// backward takes each view's error in the last forward pass. It adds to the gradients,
// and puts the slopes of the slabs' sums in place of their activations.
func (h *layeredHead) backward(k *kernel.Set, slabs []*slab, t *tile, errors []float32) {
	firstLayer, _ := byLayer(&t.outputs)
	firstSlopes, secondSlopes := byLayer(&t.outputSlopes)
	h.eachTile(func(start int, records []int32, firstSums *kernel.Matrix) {
		h.eachSlab(slabs, start, &t.squares, k.Squares)
		h.findOutputs(k, t, firstSums)
		clear(t.lastSums.Data)
		clear(t.outputSlopes.Data)
		clear(t.squareSlopes.Data)
		// From here on, each layer's sums give way to their slopes.
		for row := range records {
			*t.lastSums.At(row, 0) = errors[h.views[0][start+row]]
		}
		h.last.passBack(k, &t.lastSums, &t.outputs, &t.outputSlopes)
		k.SumSlopes(&secondSlopes, &t.secondSums)
		h.second.passBack(k, &t.secondSums, &firstLayer, &firstSlopes)
		k.SumSlopes(&firstSlopes, firstSums)
		for row := range records {
			*firstSums.At(row, 0) += *t.lastSums.At(row, 0)
		}
		h.first.passBack(k, firstSums, &t.squares, &t.squareSlopes)
		h.eachSlab(slabs, start, &t.squareSlopes, k.SquareSlopes)
	})
}
