package train

import (
	"cmp"
	"fmt"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/position"
)

// influence is what one hidden unit adds to the scores of some positions.
type influence struct {
	unit int
	// means holds its average for each output bucket, in units of eval.Scale.
	means [eval.OutputBuckets]float64
	// spread is its summed squared distance from those averages.
	spread float64
}

// Narrow returns a network of only those hidden units that move the data's scores
// most. The biases stand in for the rest, so that training soon mends the loss.
func Narrow(wide *nnue.Network, width int, board position.Position, data *dataset.Set) (*nnue.Network, error) {
	if wide.Layered() && width == wide.Width {
		return wide, nil
	} else if wide.Layered() {
		return nil, fmt.Errorf("a network with layers keeps its width of %d", wide.Width)
	}
	if width < 1 || width > wide.Width {
		return nil, fmt.Errorf("a network %d wide cannot be narrowed to %d", wide.Width, width)
	}
	m, err := modelOf(wide, board)
	if err != nil {
		return nil, err
	}
	sample, err := readBatch(data, m.design, 0, data.Blocks())
	if err != nil {
		return nil, err
	}
	units := m.influences(sample)
	slices.SortStableFunc(units, func(a, b influence) int { return cmp.Compare(b.spread, a.spread) })
	for _, dropped := range units[width:] {
		for outputBucket, mean := range dropped.means {
			m.biases[outputBucket] += float32(mean)
		}
	}
	return m.exportUnits(width, func(i int) int { return units[i].unit })
}

func (m *model) influences(sample *batch) (units []influence) {
	m.measure(sample)
	for unit := range m.Width {
		s, column := m.place(unit)
		found := influence{unit: unit}
		var counts [eval.OutputBuckets]float64
		for record, perspectives := range sample.places {
			share, outputBucket := s.share(sample, perspectives[0], column)+s.share(sample, perspectives[1], column), sample.outputBucket(record)
			counts[outputBucket]++
			surprise := share - found.means[outputBucket]
			found.means[outputBucket] += surprise / counts[outputBucket]
			found.spread += surprise * (share - found.means[outputBucket])
		}
		units = append(units, found)
	}
	return units
}

// share returns what one column added to a perspective's output in the last forward pass.
func (s *slab) share(b *batch, perspective int32, column int) float64 {
	activation := float64(*kernel.At(&s.accumulators[perspective], column)) / kernel.One
	return activation * activation * float64(s.outputWeights[b.perspectives[perspective].OutputRow][column])
}
