package train

import (
	"math"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/internal/memory"
)

// outputRows counts the rows of output weights: two for each output bucket.
const outputRows = 2 * eval.OutputBuckets

// slab is 128 hidden units: their weights, and the optimiser's memory of them.
//
// What all king buckets have in common is learnt once, as if a shared set of rows were
// added to each. Only that set's steps are kept: each is applied to every king bucket
// along with the king bucket's own next step.
type slab struct {
	*design
	// weights has the rows of each king bucket, and then the common rows.
	weights []kernel.Floats
	moments []kernel.Moments
	// rounded has the king buckets' rows. small has the common ones, at their place in weights.
	rounded []kernel.Shorts
	small   []kernel.Bytes

	sharedSteps   []kernel.Floats
	sharedMoments []kernel.Moments

	outputWeights []kernel.Floats
	outputMoments []kernel.Moments

	// accumulators and outputs are the last forward pass's, for each perspective.
	accumulators []kernel.Shorts
	outputs      []float32
}

// scratch is one thread's working memory. The gradients are zero between uses.
type scratch struct {
	// gradients has the rows of one king bucket, and then the common rows.
	gradients, sharedGradients   []kernel.Floats
	outputGradients, outputSteps []kernel.Floats
	slopes                       []kernel.Shorts
	tile                         *tile
}

func newScratch(d *design) scratch {
	floats := memory.Aligned[kernel.Floats]
	work := scratch{
		gradients: floats(d.BucketRows + d.CommonRows), sharedGradients: floats(d.BucketRows),
		outputGradients: floats(outputRows), outputSteps: floats(outputRows),
		slopes: memory.Aligned[kernel.Shorts](chunkPerspectives),
	}
	if d.layered {
		work.tile = newTile(d.Width)
	}
	return work
}

func newSlab(d *design) *slab {
	rows := d.bucketedRows() + d.CommonRows
	return &slab{
		design:        d,
		weights:       memory.Aligned[kernel.Floats](rows),
		rounded:       memory.Aligned[kernel.Shorts](d.bucketedRows()),
		small:         memory.Aligned[kernel.Bytes](rows),
		moments:       memory.Aligned[kernel.Moments](rows),
		sharedSteps:   memory.Aligned[kernel.Floats](d.BucketRows),
		sharedMoments: memory.Aligned[kernel.Moments](d.BucketRows),
		outputWeights: memory.Aligned[kernel.Floats](outputRows),
		outputMoments: memory.Aligned[kernel.Moments](outputRows),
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
	if len(s.accumulators) < len(b.perspectives) {
		s.accumulators, s.outputs = memory.Aligned[kernel.Shorts](len(b.perspectives)), make([]float32, len(b.perspectives))
	}
	k.Forward(s.outputs, s.accumulators, b.perspectives, b.rows, s.rounded, s.small, s.outputWeights)
}

// learn takes one optimiser step, given each perspective's error.
func (s *slab) learn(k *kernel.Set, b *batch, errors []float32, work *scratch, pace *pace) {
	for bucket, chunks := range b.chunks {
		for i := range chunks {
			c := &chunks[i]
			// Layer stacks have left the slopes in place of the accumulators.
			slopes := s.accumulators[c.start:]
			if !s.layered {
				slopes = work.slopes
				k.Backward(slopes, s.accumulators[c.start:], b.perspectives[c.start:c.end], errors[c.start:], s.outputWeights, work.outputGradients)
			}
			k.Gather(work.gradients, slopes, c.uses, c.users)
		}
		from, to := bucket*s.BucketRows, (bucket+1)*s.BucketRows
		k.Update(s.weights[from:to], s.rounded[from:], s.moments[from:], work.gradients, work.sharedGradients, s.sharedSteps, &pace.kingBuckets)
	}
	k.Steps(s.sharedSteps, s.sharedMoments, work.sharedGradients, &pace.shared)
	// Many common rows are rare or impossible, so only those in use take a step.
	common := s.bucketedRows()
	k.UpdateCommon(s.weights[common:], s.small[common:], s.moments[common:], work.gradients[s.BucketRows:], b.commonRows, &pace.common)
	if !s.layered {
		s.learnOutputs(k, work, pace)
	}
}

func (s *slab) learnOutputs(k *kernel.Set, work *scratch, pace *pace) {
	k.Steps(work.outputSteps, s.outputMoments, work.outputGradients, &pace.outputWeights)
	for row := range s.outputWeights {
		if pace.outputsFixed {
			roundWeights(s.outputWeights[row][:], s.outputWeights[row][:], nnue.OutputUnit)
		} else {
			descend(s.outputWeights[row][:], work.outputSteps[row][:], pace.outputWeights.Keep, clip)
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
