package train

import (
	"fmt"
	"slices"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
	"halftwist/position"
)

// weight finds one of the weights in a row of a network's part.
func (m *model) weight(part nnue.Part, row, i int) *float32 {
	switch part {
	case nnue.BiasPart:
		return &m.biases[i]
	case nnue.FirstPart:
		return m.layerStacks[row/(2*m.Width+1)].first.weights.At(row%(2*m.Width+1), i)
	case nnue.SecondPart:
		return m.layerStacks[row/(firstOutputs+1)].second.weights.At(row%(firstOutputs+1), i)
	case nnue.LastPart:
		return m.layerStacks[row].last.weights.At(i, 0)
	case nnue.CommonPart:
		row += m.bucketedRows()
	}
	s, column := m.place(i)
	if part == nnue.OutputPart {
		return &s.outputWeights[row][column]
	}
	return &s.weights[row][column]
}

// place finds a hidden unit.
func (m *model) place(unit int) (s *slab, column int) {
	return m.slabs[unit/kernel.Columns], unit % kernel.Columns
}

// export rounds the model to a network for the engine, with its units in the order that suits the sample.
func (m *model) export(sample *batch) (*nnue.Network, error) {
	if !m.layered {
		return m.exportUnits(m.Width, func(i int) int { return i })
	}
	order := m.quickOrder(sample)
	return m.exportUnits(m.Width, func(i int) int { return order[i] })
}

// exportUnits makes a network whose unit i is the model's source(i). With layer
// stacks the width must stay.
func (m *model) exportUnits(width int, source func(i int) int) (*nnue.Network, error) {
	build := nnue.Build
	if m.layered {
		build = nnue.BuildLayered
	}
	return build(m.board, m.name, nnue.Shape{Width: width, KingBuckets: m.KingBuckets}, func(part nnue.Part, row int, weights []float32) {
		if input := row % (2*width + 1); part == nnue.FirstPart && input < 2*width {
			row += source(input%width) - input%width
		}
		for i := range weights {
			column := i
			if part <= nnue.OutputPart {
				column = source(i)
			}
			weights[i] = *m.weight(part, row, column)
		}
	})
}

// adopt takes the weights of a network of the model's width, which may lack common rows
// and layers. Each of the model's king buckets starts as the network's king bucket of its first square.
func (m *model) adopt(n *nnue.Network) error {
	if _, err := n.FeatureSet(m.board); err != nil {
		return fmt.Errorf("the network does not suit the data: %w", err)
	}
	if n.FeatureSetName() != m.name && (n.Rows(nnue.BucketedPart) != n.KingBucketCount()*m.BucketRows || n.Rows(nnue.CommonPart) > 0) {
		return fmt.Errorf("a network with the inputs %s cannot change to %s", n.FeatureSetName(), m.name)
	}
	take := func(part nnue.Part, row, source int) {
		for unit, weight := range n.Row(part, source) {
			*m.weight(part, row, unit) = weight
		}
	}
	for row := range m.bucketedRows() {
		// A king bucket without squares is never seen.
		if square := slices.Index(m.KingBuckets[:], uint8(row/m.BucketRows)); square >= 0 {
			take(nnue.BucketedPart, row, int(n.KingBuckets[square])*m.BucketRows+row%m.BucketRows)
		}
	}
	for part := nnue.CommonPart; part <= nnue.LastPart; part++ {
		for row := range n.Rows(part) {
			take(part, row, row)
		}
	}
	m.round()
	return nil
}

// modelOf returns a network as a model for one thread.
func modelOf(n *nnue.Network, board position.Position) (*model, error) {
	d, err := newDesign(board, n.FeatureSetName(), n.Shape, n.Layered())
	if err != nil {
		return nil, err
	}
	m := newModel(d, 1)
	return m, m.adopt(n)
}
