package spsa

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"halftwist/position"
)

// pathSteps is the number of stages at which the values are kept.
const pathSteps = 10

// Tuner is a tune in progress. Games are numbered from 1, two to a pair.
type Tuner struct {
	plan   *Plan
	pairs  int
	seed   uint64
	values []float64
	// halves holds, by pair, the lead from a game whose partner is yet to end.
	halves map[int]float64
	done   int
	path   []stage
	// pulls sums the leads of the engine in which each parameter was nudged up, and
	// scatter their squares, which is the variance of a pull that is all chance.
	pulls   []float64
	scatter float64
	// Inert marks the parameters that were seen not to change the engine's play.
	Inert []bool
}

// stage is the values after some pairs.
type stage struct {
	done   int
	values []float64
}

// New starts a tune of so many pairs.
func New(plan *Plan, pairs int, seed uint64) *Tuner {
	t := &Tuner{plan: plan, pairs: pairs, seed: seed, halves: map[int]float64{}}
	for _, param := range plan.Params {
		t.values = append(t.values, param.Start)
	}
	t.pulls, t.Inert = make([]float64, len(t.values)), make([]bool, len(t.values))
	t.path = []stage{{0, slices.Clone(t.values)}}
	return t
}

func pairOf(game int) int { return (game + 1) / 2 }

// draws returns each parameter's chance in a pair. Its sign is the way that the first
// engine is nudged, and its size, from 0 to 1, rounds whole numbers.
func (t *Tuner) draws(pair int) []float64 {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], t.seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(pair))
	// Only the raw stream is the same in every version of Go, as resuming needs.
	random := rand.NewChaCha8(key)
	draws := make([]float64, len(t.values))
	for i := range draws {
		bits := random.Uint64()
		draws[i] = math.Copysign(float64(bits>>11)/(1<<53), float64(bits&1)-0.5)
	}
	return draws
}

// Trial returns the values that the two engines take in a game, in the plan's order.
func (t *Tuner) Trial(game int) (trial [2][]string) {
	for i, draw := range t.draws(pairOf(game)) {
		param := &t.plan.Params[i]
		nudge, _ := t.plan.gains(param, pairOf(game), t.pairs)
		nudge = math.Copysign(nudge, draw)
		for engine, value := range [2]float64{t.values[i] + nudge, t.values[i] - nudge} {
			if param.Whole {
				value = math.Floor(value + math.Abs(draw)) // right on average, as rounding is not
			}
			trial[engine] = append(trial[engine], param.Format(param.clamp(value)))
		}
	}
	return trial
}

// Extremes returns the values that the engines would take in a first pair, if only one
// parameter were nudged.
func (t *Tuner) Extremes(i int) (low, high string) {
	param := &t.plan.Params[i]
	nudge, _ := t.plan.gains(param, 1, t.pairs)
	if param.Whole {
		nudge = math.Ceil(nudge)
	}
	return param.Format(param.clamp(param.Start - nudge)), param.Format(param.clamp(param.Start + nudge))
}

// Add takes the first engine's share of a game, which was played when the tune was
// to last so many pairs. The second game of a pair moves the values.
func (t *Tuner) Add(game int, share position.Share, pairs int) {
	pair := pairOf(game)
	earlier, isSecond := t.halves[pair]
	lead := earlier + share.Points() - share.Other().Points()
	if !isSecond {
		t.halves[pair] = lead
		return
	}
	delete(t.halves, pair)
	for i, draw := range t.draws(pair) {
		param := &t.plan.Params[i]
		_, stride := t.plan.gains(param, pair, pairs)
		t.values[i] = param.clamp(t.values[i] + lead*math.Copysign(stride, draw))
		t.pulls[i] += lead * math.Copysign(1, draw)
	}
	t.scatter += lead * lead
	if t.done++; t.done%((t.pairs+pathSteps-1)/pathSteps) == 0 {
		t.path = append(t.path, stage{t.done, slices.Clone(t.values)})
	}
}
