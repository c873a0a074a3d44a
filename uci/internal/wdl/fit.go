package wdl

import (
	"math"

	"halftwist/position"
)

// Situation is what the mover knew in a position.
type Situation struct {
	Centipawns int
	Fullness   float64
}

// Tally counts how games ended for the mover. A share of ¾ counts as half a win
// and half a draw, so that the chances still give the expected score.
type Tally struct{ Wins, Draws, Losses float64 }

// Samples holds what came of each situation.
type Samples map[Situation]Tally

// Add records one position of a game.
func (s Samples) Add(at Situation, share position.Share) {
	lead, t := 2*share.Points()-1, s[at]
	s[at] = Tally{t.Wins + max(lead, 0), t.Draws + 1 - math.Abs(lead), t.Losses + max(-lead, 0)}
}

// Loss returns the mean negative log-likelihood of the samples under a model.
func (s Samples) Loss(m Model) float64 {
	const floor = 1e-4 // so that one freak game cannot bend the whole curve
	var loss, count float64
	for at, t := range s {
		w, l := m.chances(float64(at.Centipawns), at.Fullness)
		loss -= t.Wins*math.Log(w+floor) + t.Draws*math.Log(1-w-l+floor) + t.Losses*math.Log(l+floor)
		count += t.Wins + t.Draws + t.Losses
	}
	return loss / count
}

// Fit finds the likeliest model, by trying each value in turn with ever smaller
// steps. A slight pull between a curve's neighbouring values keeps them sane
// where games are scarce.
func (s Samples) Fit() Model {
	const pull = 1e-3
	m := Model{Margin: Curve{100, 100, 100}, Spread: Curve{50, 50, 50}}
	cost := func() float64 { return s.Loss(m) + pull*(m.Margin.bend()+m.Spread.bend()) }
	values := []*float64{&m.Margin[0], &m.Margin[1], &m.Margin[2], &m.Spread[0], &m.Spread[1], &m.Spread[2]}
	best := cost()
	for step := 0.5; step > 0.002; {
		before := best
		for _, value := range values {
			for _, factor := range []float64{1 + step, 1 / (1 + step)} {
				old := *value
				*value = min(max(old*factor, 1), 10_000)
				if c := cost(); c < best {
					best = c
				} else {
					*value = old
				}
			}
		}
		if before-best < 1e-7 {
			step /= 2
		}
	}
	return m
}

func (c Curve) bend() float64 {
	low, high := math.Log(c[1]/c[0]), math.Log(c[2]/c[1])
	return low*low + high*high
}
