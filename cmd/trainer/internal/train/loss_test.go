package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/cmd/trainer/internal/dataset"
)

func linked(links ...dataset.Link) *dataset.Records {
	var records dataset.Records
	for _, link := range links {
		records.Add([]byte{0}, 0).SetLink(link)
	}
	return &records
}

func TestMissesWithoutLinksCountInFull(t *testing.T) {
	misses := []float64{0.3, -0.1, 0.2}
	// The last link is of a later version.
	if discount(linked(dataset.SameMover, dataset.Alone, 200), misses); !slices.Equal(misses, []float64{0.3, -0.1, 0.2}) {
		t.Errorf("they became %v", misses)
	}
}

func TestDiscountedMissesAreSlopes(t *testing.T) {
	records := linked(dataset.Alone, dataset.OtherMover, dataset.SameMover, dataset.OtherMover, dataset.Alone, dataset.SameMover)
	loss := func(misses []float64) (total float64) {
		forecast := 0.0
		for i, miss := range misses {
			forecast *= []float64{0, -1, 1, -1, 0, 1}[i]
			total += (miss - forecast) * (miss - forecast) / 2
			forecast = forecastLeft*forecast + missShare*miss
		}
		return total
	}
	random, misses := rand.New(rand.NewPCG(1, 1)), make([]float64, records.Len())
	for i := range misses {
		misses[i] = random.NormFloat64()
	}
	slopes := slices.Clone(misses)
	discount(records, slopes)
	for i, slope := range slopes {
		const nudge = 1e-6
		nudged := slices.Clone(misses)
		nudged[i] += nudge
		if want := (loss(nudged) - loss(misses)) / nudge; math.Abs(slope-want) > 1e-4 {
			t.Errorf("miss %d has slope %v, and a nudge gives %v", i, slope, want)
		}
	}
}
