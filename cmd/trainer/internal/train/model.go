package train

import (
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

// These scale errors so that slopes are well inside 16 bits, yet rarely round to zero.
const slopeUnit, layeredSlopeUnit = 192, 1 << 14

// model is a network being trained.
type model struct {
	*design
	slabs []*slab
	// The first Heads columns of these rows are the heads' biases.
	biases      kernel.Floats
	biasMoments [1]kernel.Moments
	// layeredHeads take the place of the slabs' heads, if the design has them.
	layeredHeads []*layeredHead

	kernels      kernel.Set
	resultWeight float64
	threads      []scratch
	// outputs holds the last forward pass's score of each record, without its bias.
	outputs []float32
	errors  []float32
}

func newModel(d *design, threads int) *model {
	m := &model{design: d, kernels: kernel.Fastest()}
	for range d.Width / kernel.Columns {
		m.slabs = append(m.slabs, newSlab(d))
	}
	for head := 0; d.layered && head < nnue.Heads; head++ {
		m.layeredHeads = append(m.layeredHeads, newLayeredHead(d.Width))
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
	}
	for _, h := range m.layeredHeads {
		h.randomize(random)
	}
	m.round()
}

// round makes the integers that the forward pass reads.
func (m *model) round() {
	for _, s := range m.slabs {
		s.round()
	}
	for _, h := range m.layeredHeads {
		h.round()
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

// output returns the last forward pass's score of a record, in units of eval.Scale.
func (m *model) output(b *batch, record int) float64 {
	return float64(m.outputs[record] + m.biases[b.head(record)])
}

// forward fills m.outputs. A layered head also calls then after each of its records.
func (m *model) forward(b *batch, then func(h *layeredHead, record int)) {
	m.eachSlab(func(s *slab, _ *scratch) { s.forward(&m.kernels, b) })
	m.outputs = resize(m.outputs, len(b.places))
	for record, views := range b.places {
		var sum float32
		for _, s := range m.slabs {
			sum += s.outputs[views[0]] + s.outputs[views[1]]
		}
		m.outputs[record] = sum / (kernel.One * kernel.One)
	}
	m.share(len(m.layeredHeads), func(head int, _ *scratch) {
		for record, views := range b.places {
			if h := m.layeredHeads[head]; b.head(record) == head {
				h.multiply(m.slabs, views)
				m.outputs[record] = h.forward()
				then(h, record)
			}
		}
	})
}

// measure returns a batch's summed loss.
func (m *model) measure(b *batch) float64 {
	m.forward(b, func(*layeredHead, int) {})
	loss, _ := m.findErrors(b)
	return loss
}

// findErrors returns the last forward pass's summed loss and the biases' gradient,
// and leaves each view's error in m.errors.
func (m *model) findErrors(b *batch) (total float64, biasGradient [1]kernel.Floats) {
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
	m.forward(b, func(h *layeredHead, record int) {
		_, slope := judge(m.output(b, record), b.records.At(record), m.resultWeight)
		h.backward(float32(slope * layeredSlopeUnit))
	})
	loss, biasGradient := m.findErrors(b)
	m.share(len(m.layeredHeads), func(head int, _ *scratch) { m.layeredHeads[head].step(&m.kernels, &pace.heads) })
	m.eachSlab(func(s *slab, work *scratch) { s.learn(&m.kernels, b, m.errors, work, pace) })
	var steps [1]kernel.Floats
	m.kernels.Steps(steps[:], m.biasMoments[:], biasGradient[:], &pace.heads)
	for head := range nnue.Heads {
		m.biases[head] -= steps[0][head]
	}
	return loss
}
