package train

import (
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/hugepage"
	"halftwist/eval/nnue"
)

// headRows counts the rows of output weights: two for each head.
const headRows = 2 * nnue.Heads

// slab is 128 hidden units: their weights, and the optimiser's memory of them.
//
// What all king zones have in common is learnt once, as if a shared set of rows
// were added to each. Only that set's steps are kept: each is applied to every
// zone along with the zone's own next step.
type slab struct {
	// weights has ZoneRows rows for each zone.
	weights []kernel.Floats
	rounded []kernel.Shorts
	moments []kernel.Moments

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
	gradients, sharedGradients [nnue.ZoneRows]kernel.Floats
	headGradients, headSteps   [headRows]kernel.Floats
	slopes                     [chunkViews]kernel.Shorts
}

func newSlab(zones int) *slab {
	rows := zones * nnue.ZoneRows
	return &slab{
		weights:       hugepage.Make[kernel.Floats](rows),
		rounded:       hugepage.Make[kernel.Shorts](rows),
		moments:       hugepage.Make[kernel.Moments](rows),
		sharedSteps:   hugepage.Make[kernel.Floats](nnue.ZoneRows),
		sharedMoments: hugepage.Make[kernel.Moments](nnue.ZoneRows),
		heads:         hugepage.Make[kernel.Floats](headRows),
		headMoments:   hugepage.Make[kernel.Moments](headRows),
	}
}

func (s *slab) round() {
	for row := range s.weights {
		kernel.Round(&s.rounded[row], &s.weights[row])
	}
}

func (s *slab) forward(k *kernel.Set, b *batch) {
	if len(s.activations) < len(b.views) {
		s.activations, s.outputs = hugepage.Make[kernel.Shorts](len(b.views)), make([]float32, len(b.views))
	}
	start := 0
	for zone, end := range b.zoneEnds {
		k.Forward(s.outputs[start:], s.activations[start:], b.views[start:end], s.rounded[zone*nnue.ZoneRows:], s.heads)
		start = end
	}
}

// learn takes one optimiser step, given each view's error.
func (s *slab) learn(k *kernel.Set, b *batch, errors []float32, work *scratch, pace *pace) {
	for zone, chunks := range b.chunks {
		for i := range chunks {
			c := &chunks[i]
			k.Backward(work.slopes[:], s.activations[c.start:], b.views[c.start:c.end], errors[c.start:], s.heads, work.headGradients[:])
			k.Gather(work.gradients[:], work.slopes[:], c.counts[:], c.users)
		}
		from, to := zone*nnue.ZoneRows, (zone+1)*nnue.ZoneRows
		k.Update(s.weights[from:to], s.rounded[from:], s.moments[from:],
			work.gradients[:], work.sharedGradients[:], s.sharedSteps, &pace.zones)
	}
	k.Steps(s.sharedSteps, s.sharedMoments, work.sharedGradients[:], &pace.shared)
	k.Steps(work.headSteps[:], s.headMoments, work.headGradients[:], &pace.shared)
	for row := range s.heads {
		for c, step := range &work.headSteps[row] {
			weight := &s.heads[row][c]
			if pace.headsFixed {
				*weight = float32(roundHead(*weight)) / nnue.HeadUnit
			} else {
				*weight = min(max(*weight*pace.shared.Keep-step, -clip), clip)
			}
		}
	}
}
