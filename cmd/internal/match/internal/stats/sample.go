package stats

import "math"

const (
	// z95 is the half-width of a 95% normal interval, in standard errors.
	z95 = 1.959963984540054
	// normalizedScale turns a t-value per game into normalized Elo.
	normalizedScale = 800 / math.Ln10
)

// Sample counts independent trials by their score.
type Sample struct {
	// Counts runs in even steps from a trial wholly lost to one wholly won.
	Counts []int
	// Games is the number of games in a trial: 2 for pairs.
	Games int
}

// Trials returns the number of trials.
func (s Sample) Trials() int {
	total := 0
	for _, count := range s.Counts {
		total += count
	}
	return total
}

// Mean returns the average score, from 0 to 1. There must be a trial.
func (s Sample) Mean() float64 {
	mean, _ := s.distribution(0).moments()
	return mean
}

// Varied reports whether the trials have more than one score. Without that
// there is no variance, and no Estimate.
func (s Sample) Varied() bool {
	scores := 0
	for _, count := range s.Counts {
		scores += min(count, 1)
	}
	return scores > 1
}

// Estimate is a difference in strength. Its errors are half of a 95% interval.
type Estimate struct {
	// EloError is infinite if the interval takes in a score of 0 or 1.
	Elo, EloError   float64
	NElo, NEloError float64
	// LOS is the likelihood of superiority, from 0 to 1.
	LOS float64
}

// Estimate needs a Varied sample.
func (s Sample) Estimate() Estimate {
	trials, games := float64(s.Trials()), float64(s.Games)
	mean, variance := s.distribution(0).moments()
	standardError := math.Sqrt(variance / trials)
	return Estimate{
		Elo:       elo(mean),
		EloError:  (elo(mean+z95*standardError) - elo(mean-z95*standardError)) / 2,
		NElo:      normalizedScale * (mean - 0.5) / math.Sqrt(games*variance),
		NEloError: normalizedScale * z95 / math.Sqrt(games*trials),
		LOS:       (1 + math.Erf((mean-0.5)/(standardError*math.Sqrt2))) / 2,
	}
}

func elo(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

func expectedScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// distribution holds the probability of each evenly spaced score.
type distribution []float64

// distribution returns the frequencies, with each count raised to at least floor.
func (s Sample) distribution(floor float64) distribution {
	d, total := make(distribution, len(s.Counts)), 0.0
	for i, count := range s.Counts {
		d[i] = max(float64(count), floor)
		total += d[i]
	}
	for i := range d {
		d[i] /= total
	}
	return d
}

func (d distribution) score(i int) float64 { return float64(i) / float64(len(d)-1) }

func (d distribution) moments() (mean, variance float64) {
	for i, p := range d {
		mean += p * d.score(i)
	}
	for i, p := range d {
		variance += p * (d.score(i) - mean) * (d.score(i) - mean)
	}
	return mean, variance
}
