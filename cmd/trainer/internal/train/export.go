package train

import (
	"fmt"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
	"halftwist/position"
)

// weight finds a unit's weight in a row of a network's part, or a head's bias.
func (m *model) weight(part nnue.Part, row, unit int) *float32 {
	switch s, column := m.slabs[unit/kernel.Columns], unit%kernel.Columns; part {
	case nnue.ZonedPart:
		return &s.weights[row][column]
	case nnue.CommonPart:
		return &s.weights[m.zonedRows()+row][column]
	case nnue.HeadPart:
		return &s.heads[row][column]
	}
	return &m.biases[unit]
}

// export rounds the model to a network for the engine.
func (m *model) export() (*nnue.Network, error) {
	return m.exportUnits(m.Width, func(i int) int { return i })
}

// exportUnits makes a network whose unit i is the model's source(i).
func (m *model) exportUnits(width int, source func(i int) int) (*nnue.Network, error) {
	return nnue.Build(m.board, m.name, nnue.Shape{Width: width, Zones: m.Zones}, func(part nnue.Part, row int, weights []float32) {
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
	for _, part := range []nnue.Part{nnue.ZonedPart, nnue.CommonPart, nnue.HeadPart, nnue.BiasPart} {
		for row := range n.Rows(part) {
			for unit, weight := range n.Row(part, row) {
				*m.weight(part, row, unit) = weight
			}
		}
	}
	for _, s := range m.slabs {
		s.round()
	}
	return nil
}

// modelOf returns a network as a model for one thread.
func modelOf(n *nnue.Network, board position.Position) (*model, error) {
	d, err := newDesign(board, n.FeatureSetName(), n.Shape)
	if err != nil {
		return nil, err
	}
	m := newModel(d, 1)
	return m, m.adopt(n)
}
