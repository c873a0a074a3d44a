package train

import (
	"math"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
)

const biasUnit = nnue.InputUnit * nnue.HeadUnit

func roundHead(weight float32) int16 { return int16(math.RoundToEven(float64(weight * nnue.HeadUnit))) }

// eachWeight pairs the model's weights with those of a network of its shape.
func (m *model) eachWeight(n *nnue.Network, visit func(weight *float32, stored *int16, unit float32)) {
	for i, s := range m.slabs {
		pair := func(rows []kernel.Floats, stored []int16, unit float32) {
			for row := range rows {
				for c := range kernel.Columns {
					visit(&rows[row][c], &stored[row*n.Width+i*kernel.Columns+c], unit)
				}
			}
		}
		pair(s.weights, n.Inputs, nnue.InputUnit)
		pair(s.heads, n.Outputs, nnue.HeadUnit)
	}
}

// export rounds the model to a network for the engine.
func (m *model) export() (*nnue.Network, error) {
	n, err := nnue.New(m.shape)
	if err != nil {
		return nil, err
	}
	m.eachWeight(n, func(weight *float32, stored *int16, unit float32) {
		*stored = int16(math.RoundToEven(float64(*weight * unit)))
	})
	for head := range n.Biases {
		n.Biases[head] = int32(math.Round(float64(m.biases[head] * biasUnit)))
	}
	return n, nil
}

// adopt takes the weights of a network of the model's shape.
func (m *model) adopt(n *nnue.Network) {
	m.eachWeight(n, func(weight *float32, stored *int16, unit float32) { *weight = float32(*stored) / unit })
	for head, bias := range n.Biases {
		m.biases[head] = float32(bias) / biasUnit
	}
	for _, s := range m.slabs {
		s.round()
	}
}
