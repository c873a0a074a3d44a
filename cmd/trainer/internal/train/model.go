package train

import (
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval"
)

// slopeUnit scales errors so that slopes are well inside 16 bits, yet rarely round to zero.
const slopeUnit = 192

// model is a network being trained.
type model struct {
	*design
	slabs []*slab
	// The first columns of these rows are the output buckets' biases.
	biases      kernel.Floats
	biasMoments [1]kernel.Moments
	// layerStacks take the place of the slabs' output weights, if the design has them.
	layerStacks []*layerStack

	kernels      kernel.Set
	resultWeight float64
	threads      []scratch
	// outputs holds the last forward pass's score of each record, in units of eval.Scale.
	outputs []float32
	// errors holds the loss's slope for each perspective.
	errors []float32
}

func newModel(d *design, threads int) *model {
	m := &model{design: d, kernels: kernel.Fastest()}
	for range d.Width / kernel.Columns {
		m.slabs = append(m.slabs, newSlab(d))
	}
	for outputBucket := 0; d.layered && outputBucket < eval.OutputBuckets; outputBucket++ {
		m.layerStacks = append(m.layerStacks, newLayerStack(d.Width))
	}
	for range min(threads, len(m.slabs)) {
		m.threads = append(m.threads, newScratch(d))
	}
	return m
}

// randomize gives every king bucket the same small weights. Common rows start at zero.
func (m *model) randomize(random *rand.Rand) {
	for _, s := range m.slabs {
		for row := range m.bucketedRows() {
			s.weights[row] = s.weights[row%m.BucketRows]
			if row < m.BucketRows {
				fillNormal(&s.weights[row], random, 0.04)
			}
		}
		for row := range 2 {
			fillNormal(&s.outputWeights[row], random, 2/math.Sqrt(float64(m.Width)))
		}
		for row := range s.outputWeights {
			s.outputWeights[row] = s.outputWeights[row%2]
		}
	}
	m.growLayers(random)
}

// growLayers makes the layer stacks, if the design has any, from the plain output weights.
func (m *model) growLayers(random *rand.Rand) {
	for outputBucket, h := range m.layerStacks {
		h.grow(m.slabs, outputBucket, random)
	}
	m.round()
}

// round makes the integers that the forward pass reads.
func (m *model) round() {
	for _, s := range m.slabs {
		s.round()
	}
	for _, h := range m.layerStacks {
		for _, layer := range h.layers() {
			layer.round()
		}
	}
}

func fillNormal(row *kernel.Floats, random *rand.Rand, deviation float64) {
	for c := range row {
		row[c] = float32(random.NormFloat64() * deviation)
	}
}

func (m *model) eachSlab(do func(*slab, *scratch)) {
	m.share(len(m.slabs), func(i int, work *scratch) { do(m.slabs[i], work) })
}

// share deals some tasks out among the threads.
func (m *model) share(tasks int, do func(task int, work *scratch)) {
	var next atomic.Int32
	work := func(thread int) {
		for i := int(next.Add(1)) - 1; i < tasks; i = int(next.Add(1)) - 1 {
			do(i, &m.threads[thread])
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < len(m.threads); thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
}

// forward fills m.outputs.
func (m *model) forward(b *batch) {
	m.eachSlab(func(s *slab, _ *scratch) { s.forward(&m.kernels, b) })
	m.outputs = resize(m.outputs, len(b.places))
	m.share(len(m.layerStacks), func(outputBucket int, work *scratch) {
		m.layerStacks[outputBucket].gather(b, outputBucket)
		m.layerStacks[outputBucket].forward(&m.kernels, m.slabs, work.tile, m.outputs)
	})
	for record, perspectives := range b.places {
		if !m.layered {
			var sum float32
			for _, s := range m.slabs {
				sum += s.outputs[perspectives[0]] + s.outputs[perspectives[1]]
			}
			m.outputs[record] = sum / (kernel.One * kernel.One)
		}
		m.outputs[record] += m.biases[b.outputBucket(record)]
	}
}

// measure returns a batch's summed loss, and fills m.errors.
func (m *model) measure(b *batch) (total float64) {
	m.forward(b)
	m.errors = resize(m.errors, len(b.perspectives))
	for record, perspectives := range b.places {
		loss, slope := judge(float64(m.outputs[record]), b.records.At(record), m.resultWeight)
		scaled := float32(slope * slopeUnit)
		m.errors[perspectives[0]], m.errors[perspectives[1]] = scaled, scaled
		total += loss
	}
	return total
}

// learn takes one step, and returns the batch's summed loss before it.
func (m *model) learn(b *batch, pace *pace) float64 {
	loss := m.measure(b)
	m.share(len(m.layerStacks), func(outputBucket int, work *scratch) {
		m.layerStacks[outputBucket].backward(&m.kernels, m.slabs, work.tile, m.errors)
		for _, layer := range m.layerStacks[outputBucket].layers() {
			layer.step(&m.kernels, &pace.layers)
		}
	})
	m.learnBiases(b, pace)
	m.eachSlab(func(s *slab, work *scratch) { s.learn(&m.kernels, b, m.errors, work, pace) })
	return loss
}

func (m *model) learnBiases(b *batch, pace *pace) {
	var gradients, steps [1]kernel.Floats
	for record, perspectives := range b.places {
		gradients[0][b.outputBucket(record)] += m.errors[perspectives[0]]
	}
	m.kernels.Steps(steps[:], m.biasMoments[:], gradients[:], &pace.outputWeights)
	for outputBucket := range eval.OutputBuckets {
		m.biases[outputBucket] -= steps[0][outputBucket]
	}
}
