package stats

import (
	"math"
	"slices"
)

// Model is the scale on which a test's bounds are given.
type Model uint8

// The models.
const (
	Normalized Model = iota
	Logistic
	// Bayesian is BayesElo. It needs a sample of single games won, drawn or lost.
	Bayesian
)

// String returns the model's name on a command line.
func (m Model) String() string { return [...]string{"normalized", "logistic", "bayesian"}[m] }

// Verdict is the state of a test.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	AcceptH0
	AcceptH1
)

// MaxElo is the furthest from zero that a bound may be.
const MaxElo = 400

// unseen stands in for a count of zero, so that no score is impossible.
const unseen = 0.001

// SPRT is a sequential probability ratio test of Elo0 against Elo1.
type SPRT struct {
	Elo0, Elo1 float64
	// Alpha is the chance of accepting H1 at Elo0, and Beta of H0 at Elo1.
	Alpha, Beta float64
	Model       Model
}

// Bounds returns the log-likelihood ratios at which the test ends.
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Verdict judges a log-likelihood ratio.
func (t SPRT) Verdict(llr float64) Verdict {
	switch lower, upper := t.Bounds(); {
	case llr <= lower:
		return AcceptH0
	case llr >= upper:
		return AcceptH1
	}
	return Undecided
}

// LLR returns the generalised log-likelihood ratio: each hypothesis is stood for
// by the likeliest distribution that satisfies it.
func (t SPRT) LLR(s Sample) float64 {
	if s.Trials() == 0 || t.Model == Bayesian && (s.Counts[0] == 0 || s.Counts[len(s.Counts)-1] == 0) {
		return 0
	}
	seen := s.distribution(unseen)
	h0, h1 := t.fit(seen, t.Elo0, s.Games), t.fit(seen, t.Elo1, s.Games)
	llr := 0.0
	for i, count := range s.Counts {
		llr += max(float64(count), unseen) * math.Log(h1[i]/h0[i])
	}
	return llr
}

func (t SPRT) fit(seen distribution, difference float64, games int) distribution {
	switch t.Model {
	case Logistic:
		return seen.withMean(expectedScore(difference))
	case Bayesian:
		drawElo := -(elo(seen[0]) + elo(seen[len(seen)-1])) / 2
		win, loss := expectedScore(difference-drawElo), expectedScore(-difference-drawElo)
		return seen.withMean((1 + win - loss) / 2)
	}
	return seen.withTValue(math.Sqrt(float64(games)) * difference / normalizedScale)
}

func (d distribution) withMean(mean float64) distribution {
	return d.constrained(func(score float64) float64 { return score - mean })
}

// withTValue fits (mean - 1/2)/deviation = t. The constraint is not linear, so it
// is made so around the last fit until that settles.
func (d distribution) withTValue(t float64) distribution {
	const rounds, settled = 10, 1e-4
	fit := distribution(slices.Repeat([]float64{1 / float64(len(d))}, len(d)))
	for range rounds {
		mean, variance := fit.moments()
		next := d.constrained(func(score float64) float64 {
			return score - 0.5 - t*math.Sqrt(variance)/2*(1+(score-mean)*(score-mean)/variance)
		})
		moved := 0.0
		for i := range fit {
			moved = max(moved, math.Abs(next[i]-fit[i]))
		}
		if fit = next; moved < settled {
			break
		}
	}
	return fit
}

// constrained returns the likeliest distribution, given observations d, under
// which f averages zero. It is d/(1 + x·f) for a Lagrange multiplier x.
func (d distribution) constrained(f func(score float64) float64) distribution {
	values := make([]float64, len(d))
	for i := range d {
		values[i] = f(d.score(i))
	}
	low, high := -1/slices.Max(values), -1/slices.Min(values)
	if !(low < 0 && high > 0) {
		return d // f has one sign, so nothing satisfies it
	}
	// The average falls from +∞ to -∞ between the two poles.
	const halvings = 56
	for range halvings {
		x, average := (low+high)/2, 0.0
		for i, p := range d {
			average += p * values[i] / (1 + x*values[i])
		}
		if average > 0 {
			low = x
		} else {
			high = x
		}
	}
	for i, p := range d {
		values[i] = p / (1 + (low+high)/2*values[i])
	}
	return values
}
