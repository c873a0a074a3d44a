package train

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

// influence is what one hidden unit adds to the scores of some positions.
type influence struct {
	unit int
	// means holds its average for each head, in units of eval.Scale.
	means [nnue.Heads]float64
	// spread is its summed squared distance from those averages.
	spread float64
}

// Narrow returns a network of only those hidden units that move the data's scores
// most. The biases stand in for the rest, so that training soon mends the loss.
func Narrow(wide *nnue.Network, width int, data *dataset.Set) (*nnue.Network, error) {
	if width > wide.Width {
		return nil, fmt.Errorf("a network %d wide cannot be narrowed to %d", wide.Width, width)
	}
	narrow, err := nnue.New(nnue.Shape{Width: width, Zones: wide.Zones})
	if err != nil {
		return nil, err
	}
	sample, err := readBatch(data, &wide.Shape, 0, data.Blocks())
	if err != nil {
		return nil, err
	}
	units := influences(wide, sample)
	slices.SortStableFunc(units, func(a, b influence) int { return cmp.Compare(b.spread, a.spread) })

	copyUnits(narrow.Inputs, wide.Inputs, units[:width])
	copyUnits(narrow.Outputs, wide.Outputs, units[:width])
	narrow.Biases = wide.Biases
	for _, dropped := range units[width:] {
		for head, mean := range dropped.means {
			narrow.Biases[head] += int32(math.Round(mean * biasUnit))
		}
	}
	return narrow, nil
}

// copyUnits fills rows of the kept units' weights from as many rows of all units'.
func copyUnits(to, from []int16, kept []influence) {
	rows := len(to) / len(kept)
	for row := range rows {
		all := from[row*(len(from)/rows):]
		for i := range kept {
			to[row*len(kept)+i] = all[kept[i].unit]
		}
	}
}

func influences(n *nnue.Network, sample *batch) (units []influence) {
	m := newModel(n.Shape, 1)
	m.adopt(n)
	m.measure(sample)
	for unit := range n.Width {
		s, column := m.slabs[unit/kernel.Columns], unit%kernel.Columns
		found := influence{unit: unit}
		var counts [nnue.Heads]float64
		for record, views := range sample.places {
			share, head := s.share(sample, views[0], column)+s.share(sample, views[1], column), sample.head(record)
			counts[head]++
			surprise := share - found.means[head]
			found.means[head] += surprise / counts[head]
			found.spread += surprise * (share - found.means[head])
		}
		units = append(units, found)
	}
	return units
}

// share returns what one column added to a view's output in the last forward pass.
func (s *slab) share(b *batch, view int32, column int) float64 {
	activation := float64(*kernel.At(&s.activations[view], column)) / kernel.One
	return activation * activation * float64(s.heads[b.views[view].Head][column])
}
