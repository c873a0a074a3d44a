package train

import (
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

// slopeUnit scales errors so that slopes are well inside 16 bits, yet rarely round to zero.
const slopeUnit = 192

// model is a network being trained.
type model struct {
	*design
	slabs []*slab
	// The first Heads columns of these rows are the heads' biases.
	biases      kernel.Floats
	biasMoments [1]kernel.Moments

	kernels      kernel.Set
	resultWeight float64
	threads      []scratch
	errors       []float32
}

func newModel(d *design, threads int) *model {
	m := &model{design: d, kernels: kernel.Fastest()}
	for range d.Width / kernel.Columns {
		m.slabs = append(m.slabs, newSlab(d))
	}
	for range min(threads, len(m.slabs)) {
		m.threads = append(m.threads, newScratch(d))
	}
	return m
}

// randomize gives every zone the same small weights. Common rows start at zero.
func (m *model) randomize(random *rand.Rand) {
	for _, s := range m.slabs {
		for row := range m.zonedRows() {
			s.weights[row] = s.weights[row%m.ZoneRows]
			if row < m.ZoneRows {
				fillNormal(&s.weights[row], random, 0.04)
			}
		}
		for row := range 2 {
			fillNormal(&s.heads[row], random, 2/math.Sqrt(float64(m.Width)))
		}
		for row := range s.heads {
			s.heads[row] = s.heads[row%2]
		}
		s.round()
	}
}

func fillNormal(row *kernel.Floats, random *rand.Rand, deviation float64) {
	for c := range row {
		row[c] = float32(random.NormFloat64() * deviation)
	}
}

// eachSlab shares the slabs out among the threads.
func (m *model) eachSlab(do func(*slab, *scratch)) {
	var next atomic.Int32
	work := func(thread int) {
		for i := int(next.Add(1)) - 1; i < len(m.slabs); i = int(next.Add(1)) - 1 {
			do(m.slabs[i], &m.threads[thread])
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < len(m.threads); thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
}

// output returns the last forward pass's score of a record, in units of eval.Scale.
func (m *model) output(b *batch, record int) float64 {
	ours, theirs := b.places[record][0], b.places[record][1]
	var sum float32
	for _, s := range m.slabs {
		sum += s.outputs[ours] + s.outputs[theirs]
	}
	return float64(sum/(kernel.One*kernel.One) + m.biases[b.head(record)])
}

// measure returns a batch's summed loss and the biases' gradient, and leaves each
// view's error in m.errors.
func (m *model) measure(b *batch) (total float64, biasGradient [1]kernel.Floats) {
	m.eachSlab(func(s *slab, _ *scratch) { s.forward(&m.kernels, b) })
	m.errors = resize(m.errors, len(b.views))
	for i, places := range b.places {
		loss, slope := judge(m.output(b, i), b.records.At(i), m.resultWeight)
		scaled := float32(slope * slopeUnit)
		m.errors[places[0]], m.errors[places[1]] = scaled, scaled
		biasGradient[0][b.head(i)] += scaled
		total += loss
	}
	return total, biasGradient
}

// learn takes one step, and returns the batch's summed loss before it.
func (m *model) learn(b *batch, pace *pace) float64 {
	loss, biasGradient := m.measure(b)
	m.eachSlab(func(s *slab, work *scratch) { s.learn(&m.kernels, b, m.errors, work, pace) })
	var steps [1]kernel.Floats
	m.kernels.Steps(steps[:], m.biasMoments[:], biasGradient[:], &pace.heads)
	for head := range nnue.Heads {
		m.biases[head] -= steps[0][head]
	}
	return loss
}
