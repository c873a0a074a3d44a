package mobiustune

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"halftwist/variants/mobius/network"
)

// Tuning says how to fit the weights. The same settings give the same weights.
type Tuning struct {
	Epochs int
	// Lambda is how much of a position's target comes from later plies: 0 fits the
	// search's own score, and 1 the result of the game.
	Lambda float64
	// Decay pulls each weight back toward its starting value.
	Decay float64
	// Linear leaves the hidden layer out.
	Linear bool
	Seed   uint64
	// Progress, unless nil, is given the errors before tuning and after each epoch.
	Progress func(Errors)
}

// Errors are mean squared errors in the share of the point.
type Errors struct {
	Epoch, Positions int
	// Fitted is against the targets of the games being fitted. Target and Result
	// are on other games, held out, against their targets and their results.
	Fitted, Target, Result float64
}

const (
	// One game in heldOutShare is kept back. It shares no factor with usualShare.
	heldOutShare = 11
	batchSize    = 512
	learningRate = 0.004
	// forceDecay makes a weight for one force dearer than one that all share.
	forceDecay = 3
)

// Fit returns the weights that best explain the games.
func (t *Tuning) Fit(ctx context.Context, games []Game) (*network.Weights, error) {
	var fitted, heldOut []sample
	for i := range games {
		if i%heldOutShare == heldOutShare-1 {
			heldOut = appendSamples(heldOut, &games[i], t.Lambda)
		} else {
			fitted = appendSamples(fitted, &games[i], t.Lambda)
		}
	}
	if len(fitted) < batchSize || len(heldOut) == 0 {
		return nil, errors.New("there are too few games to tune on")
	}
	random, m := rand.New(rand.NewPCG(t.Seed, 0)), newModel(fitted)
	if !t.Linear && t.Epochs > 0 {
		m.seedHidden(random)
	}
	optimiser := newAdam(len(m.rows), float32(t.Decay))
	batches := len(fitted) / batchSize
	for epoch := 0; ; epoch++ {
		random.Shuffle(len(fitted), func(i, j int) { fitted[i], fitted[j] = fitted[j], fitted[i] })
		if t.Progress != nil {
			report := Errors{Epoch: epoch, Positions: len(fitted)}
			report.Fitted, _ = m.errorsOn(fitted[:min(len(fitted), len(heldOut))])
			report.Target, report.Result = m.errorsOn(heldOut)
			t.Progress(report)
		}
		if epoch == t.Epochs {
			return m.weights(), nil
		}
		for batch := range batches {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for i := batch * batchSize; i < (batch+1)*batchSize; i++ {
				p := m.forward(&fitted[i])
				m.backward(optimiser.gradient, &fitted[i], &p)
			}
			done := float32(epoch*batches+batch) / float32(t.Epochs*batches)
			optimiser.step(m.rows, learningRate*(1-done))
		}
	}
}

// seedHidden starts each unit active, and with opposite outputs in the two views.
func (m *model) seedHidden(random *rand.Rand) {
	const spread = 0.03
	for term := range m.scales {
		for i := range 2 * hidden {
			m.rows[term][i] = spread * float32(random.NormFloat64())
		}
	}
	for unit := range hidden {
		m.rows[m.biasRow()][unit] = 0.1
		m.rows[m.outputRow()][unit], m.rows[m.outputRow()][hidden+unit] = 0.1, -0.1
	}
}

func (m *model) errorsOn(samples []sample) (target, result float64) {
	for i := range samples {
		s := &samples[i]
		expected := sigmoid(m.forward(s).logit)
		target += math.Pow(float64(expected-s.target), 2) / float64(len(samples))
		result += math.Pow(float64(expected-s.result), 2) / float64(len(samples))
	}
	return target, result
}

// adam is the Adam optimiser, with decay as a part of the loss.
type adam struct {
	gradient, mean, square []row
	decay                  row
}

func newAdam(rows int, decay float32) *adam {
	a := &adam{gradient: make([]row, rows), mean: make([]row, rows), square: make([]row, rows)}
	for i := range a.decay {
		if a.decay[i] = decay; i >= forceLinear {
			a.decay[i] *= forceDecay
		}
	}
	return a
}

// step also clears the gradient.
func (a *adam) step(weights []row, rate float32) {
	// The floor keeps a weight that nothing pushes out of the slow subnormal range.
	const meanRate, squareRate, floor = 0.1, 0.01, 1e-12
	for r := range weights {
		for i, weight := range weights[r] {
			g := a.gradient[r][i]/batchSize + a.decay[i]*weight
			a.mean[r][i] += meanRate * (g - a.mean[r][i])
			a.square[r][i] += squareRate * (g*g + floor - a.square[r][i])
			weight -= rate * a.mean[r][i] / float32(math.Sqrt(float64(a.square[r][i])))
			if weight*weight < floor*floor {
				weight, a.mean[r][i] = 0, 0
			}
			weights[r][i] = weight
		}
	}
	clear(a.gradient)
}
