package rating

import (
	"math"
	"math/rand/v2"
)

const (
	// z95 is the standard deviations on each side of a 95% interval.
	z95 = 1.959963984540054
	// With more players than replays, errors come from that many simulated replays
	// of all the games, which is quicker, and good to about 5% of each bar.
	replays = 200
	// The pool's scatter starts as that of four even games without draws, and a
	// pairing's as that of eight games of the pool's.
	poolPrior    = 1.0
	pairingPrior = 2.0
)

// variances estimates the variance of White's points in each pairing. Draws make
// results scatter less than wins and losses alone would, and some players draw far
// more than others, so the scatter is measured: in the pairing itself, as far as
// it has the games. Games that repeat are measured as the fewer that they are worth.
func (m *model) variances(unknowns int) []float64 {
	misses := make([]float64, len(m.cells))
	var games, allMisses, curvature float64
	for i, p := range m.pairings {
		expected := logistic(m.strengths.gap(&m.cells[i]))
		misses[i] = (p.squares - 2*expected*p.Points + float64(p.Games)*expected*expected) / p.copies()
		games, allMisses, curvature = games+float64(p.Games)/p.copies(), allMisses+misses[i], curvature+m.cells[i].curvature/p.copies()
	}
	// The fit has absorbed one game's worth of scatter for each unknown.
	free := max(1-float64(unknowns)/games, 0)
	scatter := (allMisses + poolPrior) / (free*curvature + poolPrior)
	for i, c := range m.cells {
		copies := m.pairings[i].copies()
		misses[i] = copies * c.curvature * (misses[i] + pairingPrior*scatter) / (free*c.curvature/copies + pairingPrior)
	}
	return misses
}

// errors returns the 95% error of each strength, measured from the mean of its
// group's base, and of White's advantage.
func (m *model) errors(groups, bases [][]int, unknowns int) vector {
	size := len(m.strengths)
	variances, errors := m.variances(unknowns), make(vector, size)
	if size > replays {
		m.replay(errors, variances, groups, bases)
	} else {
		for g, group := range groups {
			for _, player := range group {
				errors[player] = m.varianceOf(player, bases[g], variances)
			}
		}
		*errors.advantage() = m.varianceOf(size-1, nil, variances)
	}
	for i, variance := range errors {
		errors[i] = z95 * math.Sqrt(variance)
	}
	return errors
}

// sensitivity returns how an unknown, less the mean of a base, follows the slope.
func (m *model) sensitivity(unknown int, base []int) vector {
	contrast := make(vector, len(m.strengths))
	contrast[unknown] = 1
	for _, player := range base {
		contrast[player] -= 1 / float64(len(base))
	}
	return m.solve(contrast, 1e-6)
}

func (m *model) varianceOf(unknown int, base []int, variances []float64) (sum float64) {
	sensitivity := m.sensitivity(unknown, base)
	for i := range m.cells {
		gap := sensitivity.gap(&m.cells[i])
		sum += variances[i] * gap * gap
	}
	return sum
}

// replay finds every variance at once, from how far chance results move the fit.
func (m *model) replay(sums vector, variances []float64, groups, bases [][]int) {
	random := rand.New(rand.NewPCG(0, 0))
	for range replays {
		luck := make(vector, len(sums))
		for i := range m.cells {
			luck.spread(&m.cells[i], math.Sqrt(variances[i])*random.NormFloat64())
		}
		moved := m.solve(luck, 1e-3)
		moved.centre(groups, bases)
		for i, distance := range moved {
			sums[i] += distance * distance / replays
		}
	}
}

// centre shifts each group so that the mean of its base is zero.
func (v vector) centre(groups, bases [][]int) {
	for g, group := range groups {
		mean := 0.0
		for _, player := range bases[g] {
			mean += v[player] / float64(len(bases[g]))
		}
		for _, player := range group {
			v[player] -= mean
		}
	}
}

// tellsAdvantage reports whether the games measure White's advantage well enough to
// be worth fitting: to within roughly its usual size, or beyond doubt in many games.
// With fewer, the fit would take chance for it, and stretch the ratings to match.
func (m *model) tellsAdvantage(groups int) bool {
	const closeEnough, manyGames = 50 / eloPerUnit, 100
	last, games := len(m.strengths)-1, 0.0
	if *m.sensitivity(last, nil).advantage()*advantagePrior > 0.5 {
		return false // the prior says more than the games, as when one player always has White
	}
	for _, p := range m.pairings {
		games += float64(p.Games) / p.copies()
	}
	bar := z95 * math.Sqrt(m.varianceOf(last, nil, m.variances(last+1-groups)))
	return bar <= closeEnough || games >= manyGames && math.Abs(*m.strengths.advantage()) > bar
}
