package network

// addTermsPlain adds to both views, and returns the sum of the linear weights.
func addTermsPlain(own, other *view, terms *[TermLimit]Term, inputs []Input, force int) (linear int) {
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

// weighPlain returns the hidden layer's output for the total of three sums.
func weighPlain(head *Head, a, b, c *Sums, mover int) (total int32) {
	for turn := range head.Output {
		side := (mover ^ turn) & 1
		for unit, weight := range &head.Output[turn] {
			sum := head.Bias[unit] + a.views[side][unit] + b.views[side][unit] + c.views[side][unit]
			total += min(max(int32(sum), 0), Ceiling) * weight
		}
	}
	return total
}
