package train

import (
	"fmt"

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
		return &m.layeredHeads[row/(m.Width+1)].weights.first[row%(m.Width+1)][i]
	case nnue.SecondPart:
		return &m.layeredHeads[row/(outputCount+1)].weights.second[row%(outputCount+1)][i]
	case nnue.LastPart:
		return &m.layeredHeads[row].weights.last[i]
	case nnue.CommonPart:
		row += m.zonedRows()
	}
	s, column := m.place(i)
	if part == nnue.HeadPart {
		return &s.heads[row][column]
	}
	return &s.weights[row][column]
}

// place finds a hidden unit. The factors of a product lie side by side in one slab's Shorts.
func (m *model) place(unit int) (s *slab, column int) {
	if !m.layered {
		return m.slabs[unit/kernel.Columns], unit % kernel.Columns
	}
	const pairs = len(kernel.Shorts{})
	factor, product := unit/(m.Width/2), unit%(m.Width/2)
	return m.slabs[product/pairs], factor*pairs + product%pairs
}

// export rounds the model to a network for the engine.
func (m *model) export() (*nnue.Network, error) {
	return m.exportUnits(m.Width, func(i int) int { return i })
}

// exportUnits makes a network whose unit i is the model's source(i). With layered
// heads that must be i.
func (m *model) exportUnits(width int, source func(i int) int) (*nnue.Network, error) {
	build := nnue.Build
	if m.layered {
		build = nnue.BuildLayered
	}
	return build(m.board, m.name, nnue.Shape{Width: width, Zones: m.Zones}, func(part nnue.Part, row int, weights []float32) {
		if part == nnue.BiasPart {
			copy(weights, m.biases[:])
			return
		}
		for i := range weights {
			weights[i] = *m.weight(part, row, source(i))
		}
	})
}

// adopt takes the weights of a network of the model's shape, which may lack common rows.
func (m *model) adopt(n *nnue.Network) error {
	if _, err := n.FeatureSet(m.board); err != nil {
		return fmt.Errorf("the network does not suit the data: %w", err)
	}
	if n.FeatureSetName() != m.name && (n.Rows(nnue.ZonedPart) != m.zonedRows() || n.Rows(nnue.CommonPart) > 0) {
		return fmt.Errorf("a network with the inputs %s cannot change to %s", n.FeatureSetName(), m.name)
	}
	for part := range nnue.LastPart + 1 {
		for row := range n.Rows(part) {
			for unit, weight := range n.Row(part, row) {
				*m.weight(part, row, unit) = weight
			}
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
