package main

import (
	"math"

	"halftwist/variants/internal/policy"
)

// temperature is the gain that makes a move e times as worthy of being first.
const temperature = 50

// model is the weights in training. A move's sum is the logarithm of its odds.
type model policy.Table[weight]

// weight keeps the sum of its squared slopes, by which Adagrad slows it.
type weight struct{ value, squares float64 }

// odds is what the model says of a move, and what it should.
type odds struct{ said, worthy float64 }

func (m *model) weigh(l lesson, each []odds) (_ []odds, total odds) {
	for _, move := range l {
		sum := 0.0
		for aspect, value := range move.Aspects {
			sum += m[move.Sort][aspect][value].value
		}
		o := odds{math.Exp(sum), math.Exp(float64(move.gain) / temperature)}
		each, total = append(each, o), odds{total.said + o.said, total.worthy + o.worthy}
	}
	return each, total
}

// loss is the mean cross-entropy of the choice of a first move.
func (m *model) loss(lessons []lesson) (sum float64) {
	for _, l := range lessons {
		each, total := m.weigh(l, nil)
		for _, o := range each {
			sum -= o.worthy / total.worthy * math.Log(o.said/total.said)
		}
	}
	return sum / float64(len(lessons))
}

// fit makes one pass. The choice among moves fixes only the differences of their
// sums, so a little of each move's own odds is added: the search prunes by the level.
func (m *model) fit(lessons []lesson) {
	const firstRate, lastRate, ownShare, damping = 0.1, 0.01, 0.1, 0.1
	var each []odds
	for step, l := range lessons {
		rate := firstRate + (lastRate-firstRate)*float64(step)/float64(len(lessons))
		var total odds
		each, total = m.weigh(l, each[:0])
		for i, o := range each {
			slope := o.said/total.said - o.worthy/total.worthy + ownShare*(o.said/(1+o.said)-o.worthy/(1+o.worthy))
			for aspect, value := range l[i].Aspects {
				w := &m[l[i].Sort][aspect][value]
				w.squares += slope * slope
				w.value -= rate * slope / math.Sqrt(w.squares+damping)
			}
		}
	}
}

// encode returns the file that a board embeds.
func (m *model) encode() []byte {
	file := []byte(policy.Magic)
	for sort := range m {
		for aspect := range m[sort] {
			for _, w := range &m[sort][aspect] {
				file = append(file, byte(int8(min(max(math.Round(w.value*policy.Unit), math.MinInt8), math.MaxInt8))))
			}
		}
	}
	return file
}
