package mobiustune

import (
	"math"

	"halftwist/eval"
	"halftwist/variants/mobius"
	"halftwist/variants/mobius/network"
)

const (
	hidden = network.Hidden
	// The places in a term's row: its two views, a linear weight that all forces
	// share, and what each force adds to that.
	sharedLinear = 2 * hidden
	forceLinear  = sharedLinear + 1
	rowSize      = forceLinear + network.Forces

	ceiling = network.Ceiling / network.One
)

type row [rowSize]float32

// model is the network in floating point. Its score is a logit, and its weights are
// what tuning adds to the starting ones, so that they decay toward those.
type model struct {
	start *network.Weights
	// rows has a row for each term, then one of biases and one of output weights.
	rows []row
	// scales brings each term's usual amount to about 1.
	scales []float32
}

func (m *model) biasRow() int   { return len(m.scales) }
func (m *model) outputRow() int { return len(m.scales) + 1 }

func newModel(samples []sample) *model {
	start := mobius.StartingWeights()
	m := &model{start: start, rows: make([]row, len(start.Terms)+2), scales: make([]float32, len(start.Terms))}
	squares, counts := make([]float64, len(m.scales)), make([]float64, len(m.scales))
	for i := range samples {
		for _, in := range samples[i].Inputs[0] {
			squares[in.Term] += float64(in.Amount) * float64(in.Amount)
			counts[in.Term]++
		}
	}
	for term := range m.scales {
		m.scales[term] = float32(math.Sqrt((counts[term] + 1) / (squares[term] + 1)))
	}
	return m
}

// pass is what the backward pass needs of the forward one.
type pass struct {
	// sums holds the mover's view, then the opponent's.
	sums          [2][hidden]float32
	logit, credit float32
}

func (m *model) forward(s *sample) (p pass) {
	bias := (*[hidden]float32)(m.rows[m.biasRow()][:])
	p.sums = [2][hidden]float32{*bias, *bias}
	for side, inputs := range s.Inputs {
		var linear float32
		var start int
		for _, in := range inputs {
			r, x := &m.rows[in.Term], float32(in.Amount)*m.scales[in.Term]
			addScaled(&p.sums[side], (*[hidden]float32)(r[:]), x)
			addScaled(&p.sums[side^1], (*[hidden]float32)(r[hidden:]), x)
			linear += x * (r[sharedLinear] + r[forceLinear+s.Against[side]])
			start += int(in.Amount) * int(m.start.Terms[in.Term].Linear[s.Against[side]])
		}
		p.logit += float32(1-2*side) * (linear + float32(start)/(network.Fine*eval.Scale))
	}
	for i, weight := range m.rows[m.outputRow()][:2*hidden] {
		p.logit += weight * min(max(p.sums[i/hidden][i%hidden], 0), ceiling)
	}
	favoured := 0
	if p.logit < 0 {
		favoured = 1
	}
	p.credit = float32(s.Credit[favoured]) / mobius.FullCredit
	p.logit *= p.credit
	return p
}

// backward adds the gradient of the cross-entropy between score and target.
func (m *model) backward(gradient []row, s *sample, p *pass) {
	slope := (sigmoid(p.logit) - s.target) * p.credit
	var slopes [2][hidden]float32
	for i, weight := range m.rows[m.outputRow()][:2*hidden] {
		sum := p.sums[i/hidden][i%hidden]
		gradient[m.outputRow()][i] += slope * min(max(sum, 0), ceiling)
		if sum > 0 && sum < ceiling {
			slopes[i/hidden][i%hidden] = slope * weight
			gradient[m.biasRow()][i%hidden] += slope * weight
		}
	}
	for side, inputs := range s.Inputs {
		signed := float32(1-2*side) * slope
		for _, in := range inputs {
			r, x := &gradient[in.Term], float32(in.Amount)*m.scales[in.Term]
			addScaled((*[hidden]float32)(r[:]), &slopes[side], x)
			addScaled((*[hidden]float32)(r[hidden:]), &slopes[side^1], x)
			r[sharedLinear] += signed * x
			r[forceLinear+s.Against[side]] += signed * x
		}
	}
}

func addScaled(to, from *[hidden]float32, x float32) {
	for i := 0; i < hidden; i += 4 {
		to[i] += from[i] * x
		to[i+1] += from[i+1] * x
		to[i+2] += from[i+2] * x
		to[i+3] += from[i+3] * x
	}
}

func sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(float64(-logit)))) }

// weights rounds the model to the integers that the engine plays with.
func (m *model) weights() *network.Weights {
	activation := func(x float32) int16 {
		return int16(math.Round(float64(min(max(x*network.One, math.MinInt16), math.MaxInt16))))
	}
	score := func(logit float32) int32 { return int32(math.Round(float64(logit) * eval.Scale * network.Fine)) }
	w := mobius.StartingWeights()
	for i := range w.Terms {
		term, r, scale := &w.Terms[i], &m.rows[i], m.scales[i]
		for unit := range hidden {
			term.Own[unit], term.Other[unit] = activation(r[unit]*scale), activation(r[hidden+unit]*scale)
		}
		for force := range term.Linear {
			term.Linear[force] += score((r[sharedLinear] + r[forceLinear+force]) * scale)
		}
	}
	for unit := range hidden {
		output := &m.rows[m.outputRow()]
		w.Head.Bias[unit] = activation(m.rows[m.biasRow()][unit])
		w.Head.Output[0][unit], w.Head.Output[1][unit] = score(output[unit]), score(output[hidden+unit])
	}
	return w
}
