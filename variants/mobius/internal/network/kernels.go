package network

// addTerms adds to both accumulators, and returns the sum of the linear weights.
func addTerms(own, other *accumulator, terms *[TermLimit]Term, inputs []Input, force int) (linear int) {
	for _, in := range inputs {
		term := &terms[in.Term%TermLimit]
		for unit := range Hidden {
			own[unit] += term.Own[unit] * int16(in.Amount)
			other[unit] += term.Other[unit] * int16(in.Amount)
		}
		linear += int(term.Linear[force&(Forces-1)]) * int(in.Amount)
	}
	return linear
}

// weigh returns the hidden layer's output for the total of three sums.
func weigh(top *Top, a, b, c *Sums, mover int) (total int32) {
	for turn := range top.Output {
		side := (mover ^ turn) & 1
		for unit, weight := range &top.Output[turn] {
			sum := top.Bias[unit] + a.accumulators[side][unit] + b.accumulators[side][unit] + c.accumulators[side][unit]
			total += min(max(int32(sum), 0), Ceiling) * weight
		}
	}
	return total
}
