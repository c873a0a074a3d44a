package train

import (
	"math"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/internal/memory"
)

// headRows counts the rows of output weights: two for each head.
const headRows = 2 * eval.OutputBuckets

// slab is 128 hidden units: their weights, and the optimiser's memory of them.
//
// What all zones have in common is learnt once, as if a shared set of rows were
// added to each. Only that set's steps are kept: each is applied to every zone
// along with the zone's own next step.
type slab struct {
	*design
	// weights has the rows of each zone, and then the common rows.
	weights []kernel.Floats
	moments []kernel.Moments
	// rounded has the zones' rows. small has the common ones, at their place in weights.
	rounded []kernel.Shorts
	small   []kernel.Bytes

	sharedSteps   []kernel.Floats
	sharedMoments []kernel.Moments

	heads       []kernel.Floats
	headMoments []kernel.Moments

	// activations and outputs are the last forward pass's, for each view.
	activations []kernel.Shorts
	outputs     []float32
}

// scratch is one thread's working memory. The gradients are zero between uses.
type scratch struct {
	// gradients has the rows of one zone, and then the common rows.
	gradients, sharedGradients []kernel.Floats
	headGradients, headSteps   []kernel.Floats
	slopes                     []kernel.Shorts
	tile                       *tile
}

func newScratch(d *design) scratch {
	floats := memory.Aligned[kernel.Floats]
	work := scratch{
		gradients: floats(d.BucketRows + d.CommonRows), sharedGradients: floats(d.BucketRows),
		headGradients: floats(headRows), headSteps: floats(headRows),
		slopes: memory.Aligned[kernel.Shorts](chunkViews),
	}
	if d.layered {
		work.tile = newTile(d.Width)
	}
	return work
}

func newSlab(d *design) *slab {
	rows := d.zonedRows() + d.CommonRows
	return &slab{
		design:        d,
		weights:       memory.Aligned[kernel.Floats](rows),
		rounded:       memory.Aligned[kernel.Shorts](d.zonedRows()),
		small:         memory.Aligned[kernel.Bytes](rows),
		moments:       memory.Aligned[kernel.Moments](rows),
		sharedSteps:   memory.Aligned[kernel.Floats](d.BucketRows),
		sharedMoments: memory.Aligned[kernel.Moments](d.BucketRows),
		heads:         memory.Aligned[kernel.Floats](headRows),
		headMoments:   memory.Aligned[kernel.Moments](headRows),
	}
}

func (s *slab) round() {
	for row := range s.weights {
		if row < len(s.rounded) {
			kernel.Round(&s.rounded[row], &s.weights[row])
		} else {
			kernel.Round(&s.small[row], &s.weights[row])
		}
	}
}

func (s *slab) forward(k *kernel.Set, b *batch) {
	if len(s.activations) < len(b.views) {
		s.activations, s.outputs = memory.Aligned[kernel.Shorts](len(b.views)), make([]float32, len(b.views))
	}
	k.Forward(s.outputs, s.activations, b.views, b.rows, s.rounded, s.small, s.heads)
}

// learn takes one optimiser step, given each view's error.
func (s *slab) learn(k *kernel.Set, b *batch, errors []float32, work *scratch, pace *pace) {
	for zone, chunks := range b.chunks {
		for i := range chunks {
			c := &chunks[i]
			// Layered heads have left the slopes in place of the activations.
			slopes := s.activations[c.start:]
			if !s.layered {
				slopes = work.slopes
				k.Backward(slopes, s.activations[c.start:], b.views[c.start:c.end], errors[c.start:], s.heads, work.headGradients)
			}
			k.Gather(work.gradients, slopes, c.uses, c.users)
		}
		from, to := zone*s.BucketRows, (zone+1)*s.BucketRows
		k.Update(s.weights[from:to], s.rounded[from:], s.moments[from:], work.gradients, work.sharedGradients, s.sharedSteps, &pace.zones)
	}
	k.Steps(s.sharedSteps, s.sharedMoments, work.sharedGradients, &pace.shared)
	// Many common rows are rare or impossible, so only those in use take a step.
	common := s.zonedRows()
	k.UpdateCommon(s.weights[common:], s.small[common:], s.moments[common:], work.gradients[s.BucketRows:], b.commonRows, &pace.common)
	if !s.layered {
		s.learnHeads(k, work, pace)
	}
}

func (s *slab) learnHeads(k *kernel.Set, work *scratch, pace *pace) {
	k.Steps(work.headSteps, s.headMoments, work.headGradients, &pace.heads)
	for row := range s.heads {
		if pace.headsFixed {
			roundWeights(s.heads[row][:], s.heads[row][:], nnue.OutputUnit)
		} else {
			descend(s.heads[row][:], work.headSteps[row][:], pace.heads.Keep, clip)
		}
	}
}

// descend takes steps off weights of which decay has left keep, within ±limit.
func descend(weights, steps []float32, keep, limit float32) {
	for i, step := range steps {
		weights[i] = min(max(weights[i]*keep-step, -limit), limit)
	}
}

// roundWeights gives weights the values that the engine's integers have, where unit stands for 1.
func roundWeights(rounded, weights []float32, unit float32) {
	for i, weight := range weights {
		rounded[i] = float32(math.RoundToEven(float64(weight*unit))) / unit
	}
}
