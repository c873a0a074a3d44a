package terms

import "halftwist/variants/mobius/internal/layout"

// termLimit is above the number of every term.
const termLimit = 512

// input is a term that holds, with its amount.
type input struct {
	term, amount uint16
}

// accumulator holds one side's hidden units, which wrap round on overflow.
type accumulator = [hiddenUnits]int16

// network is a set of weights made ready for play. It is safe for concurrent use.
type network struct {
	terms  [termLimit]termWeights
	output outputLayer
}

// newNetwork takes weights that have at most termLimit terms.
func newNetwork(w *weights) *network {
	n := &network{output: w.output}
	copy(n.terms[:], w.Terms)
	return n
}

// subtotal is what some terms add up to, for each side. Its zero value is no terms.
type subtotal struct {
	accumulators [2]accumulator
	linear       [2]int
}

// add adds the terms of side 0 or 1, whose opponent has the given force.
func (n *network) add(s *subtotal, side, force int, inputs []input) {
	s.linear[side&1] += addTerms(&s.accumulators[side&1], &s.accumulators[side&1^1], &n.terms, inputs, force&(layout.Forces-1))
}

// score returns what three parts of a position, summed apart so that some can be
// cached, are together worth to the side to move.
func (n *network) score(a, b, c *subtotal, mover int) int {
	us, them := mover&1, mover&1^1
	linear := a.linear[us] + b.linear[us] + c.linear[us] - a.linear[them] - b.linear[them] - c.linear[them]
	return (linear + int(weigh(&n.output, a, b, c, us))/activationUnit) / fine
}

// addTerms adds to both accumulators, and returns the sum of the linear weights.
func addTerms(own, other *accumulator, terms *[termLimit]termWeights, inputs []input, force int) (linear int) {
	for _, in := range inputs {
		term := &terms[in.term%termLimit]
		for unit := range hiddenUnits {
			own[unit] += term.Own[unit] * int16(in.amount)
			other[unit] += term.Other[unit] * int16(in.amount)
		}
		linear += int(term.Linear[force&(layout.Forces-1)]) * int(in.amount)
	}
	return linear
}

// weigh returns the hidden layer's output for the total of three subtotals.
func weigh(output *outputLayer, a, b, c *subtotal, mover int) (total int32) {
	for turn := range output.Output {
		side := (mover ^ turn) & 1
		for unit, weight := range &output.Output[turn] {
			sum := output.Bias[unit] + a.accumulators[side][unit] + b.accumulators[side][unit] + c.accumulators[side][unit]
			total += min(max(int32(sum), 0), ceiling) * weight
		}
	}
	return total
}
