package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"halftwist/cmd/trainer/internal/kernel"
)

func TestALayeredHeadsSlopesMatchSmallNudges(t *testing.T) {
	const width, slope, nudge = 128, 1000, 0.002
	random, h := rand.New(rand.NewPCG(1, 1)), newLayeredHead(width)
	h.randomize(random)
	h.round()
	s := &slab{activations: make([]kernel.Shorts, 2)}
	for i := range 2 * width {
		*kernel.At(&s.activations[i/width], i%width) = int16(min(max(random.IntN(500)-200, 0), kernel.One))
	}
	h.multiply([]*slab{s}, [2]int32{0, 1})
	before := [2]kernel.Shorts(s.activations)
	h.forward()
	h.backward(slope)

	measured := func(value *float32) float64 {
		was := *value
		defer func() { *value = was }()
		*value = was + nudge
		high := h.forward()
		*value = was - nudge
		return float64(slope * (high - h.forward()) / (2 * nudge))
	}
	check := func(what string, got, want float64) {
		if math.Abs(got-want) > 1+math.Abs(want)/20 {
			t.Errorf("the slope of %s is %.1f, and a nudge gives %.1f", what, got, want)
		}
	}
	for unit := range len(units{}) {
		input := h.products[unit].input
		check("a first weight", float64(h.gradients.first[input][unit]), measured(&h.rounded[input][unit]))
		check("a first bias", float64(h.gradients.first[width][unit]), measured(&h.weights.first[width][unit]))
		check("a second weight", float64(h.gradients.second[2*unit+1][unit]), measured(&h.weights.second[2*unit+1][unit]))
		check("a last weight", float64(h.gradients.last[3*unit]), measured(&h.weights.last[3*unit]))
	}
	for i, p := range h.products {
		factors := before[p.input/(width/2)][p.input%(width/2)]
		for own, factor := range factors {
			want := measured(&h.products[i].value) * float64(factors[1-own]) / kernel.One
			if factor == kernel.One {
				want = 0
			}
			check("a factor", float64(p.factors[own]), want)
		}
	}
}
