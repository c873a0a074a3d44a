package spsa

import "math"

// Plan is what a tune is to do. Its JSON is part of a tune's fingerprint.
type Plan struct {
	Params []Param
	// The rate decays with the power Alpha, as if a share Stability of the tune
	// had gone before it; the nudge decays with the power Gamma.
	Alpha, Gamma, Stability float64
	// Boost lets a short tune take longer strides than its input asks for.
	Boost bool
}

// NewPlan returns OpenBench's decays, and no parameters.
func NewPlan() *Plan { return &Plan{Alpha: 0.602, Gamma: 0.101, Stability: 0.1, Boost: true} }

// leastRate is the final rate that a tune of so many pairs can afford.
//
// The usual 0.002 is meant for tens of parameters and tens of thousands of pairs,
// and hardly moves in fewer. Noise costs about 25 Elo times the rate for each
// parameter, whatever its nudge, and N pairs measure Elo to about 200/√N. This rate
// keeps the cost to half of that.
func (p *Plan) leastRate(pairs int) float64 {
	const most = 0.1
	if !p.Boost {
		return 0
	}
	return min(4/(float64(len(p.Params))*math.Sqrt(float64(pairs))), most)
}

// gains returns a parameter's nudge in a pair, numbered from 1, and how far a lead
// of one game in that pair moves it.
func (p *Plan) gains(param *Param, pair, pairs int) (nudge, stride float64) {
	k, n := float64(pair), float64(pairs)
	lastRate := max(param.Rate, p.leastRate(pairs))
	// Few games can tell only large differences apart, so the nudge grows too.
	boosted := param.Nudge * math.Pow(lastRate/param.Rate, 0.25)
	lastNudge := max(param.Nudge, min(boosted, (param.Max-param.Min)/4))

	nudge = lastNudge * math.Pow(n/k, p.Gamma)
	if param.Whole {
		nudge = max(nudge, 0.5) // or both engines might get the same value
	}
	head := p.Stability * n
	return nudge, lastRate * lastNudge * lastNudge * math.Pow((head+n)/(head+k), p.Alpha) / nudge
}
