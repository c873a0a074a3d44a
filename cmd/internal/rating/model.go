package rating

import "math"

const (
	// eloPerUnit turns the natural logarithm of the odds into Elo.
	eloPerUnit = 400 / math.Ln10
	// A belief that White's advantage is within about 400 Elo keeps it finite when
	// White wins every game, and at zero when the games cannot tell it from the
	// ratings. It weighs less than one game.
	advantagePrior = (eloPerUnit / 400) * (eloPerUnit / 400)

	maxNewtonSteps = 500
	// longestStep is the most that a step may change any game's log odds.
	longestStep = 2
	// settled is a step of a thousandth of an Elo point.
	settled = 0.001 / eloPerUnit
)

// vector holds a figure for each player, then one for White's advantage.
type vector []float64

func (v vector) advantage() *float64 { return &v[len(v)-1] }

// gap returns White's log odds in a pairing, if v holds strengths.
func (v vector) gap(c *cell) float64 { return v[c.white] - v[c.black] + v[len(v)-1] }

// spread is the transpose of gap.
func (v vector) spread(c *cell, amount float64) {
	v[c.white] += amount
	v[c.black] -= amount
	v[len(v)-1] += amount
}

func (v vector) dot(other vector) (sum float64) {
	for i, x := range v {
		sum += x * other[i]
	}
	return sum
}

func (v vector) add(factor float64, other vector) {
	for i, x := range other {
		v[i] += factor * x
	}
}

// cell is a pairing as the fit sees it.
type cell struct {
	white, black int32
	// curvature is that of the games' likelihood, along their gap.
	curvature float64
}

// model is the likelihood of a pool's games, around the current strengths.
type model struct {
	pairings  []Pairing
	cells     []cell
	strengths vector
	// ease is the inverse of the curvature along each unknown. It is zero for
	// one player of each group, who is held still, since only differences matter.
	ease vector
}

func logistic(gap float64) float64 { return 1 / (1 + math.Exp(-gap)) }

// fit finds the likeliest strengths by Newton's method. The held unknowns stay at zero.
func fit(players int, pairings []Pairing, share func(Pairing) float64, held []int) *model {
	m := &model{pairings: pairings, strengths: make(vector, players+1)}
	for _, p := range pairings {
		m.cells = append(m.cells, cell{white: int32(p.White), black: int32(p.Black)})
	}
	for range maxNewtonSteps {
		step, longest := m.solve(m.expand(share, held), 1e-6), 0.0
		for i := range m.cells {
			longest = max(longest, math.Abs(step.gap(&m.cells[i])))
		}
		if m.strengths.add(min(1, longestStep/longest), step); longest < settled {
			break
		}
	}
	return m
}

// expand brings the curvatures up to date, and returns the likelihood's slope.
func (m *model) expand(share func(Pairing) float64, held []int) (slope vector) {
	slope, m.ease = make(vector, len(m.strengths)), make(vector, len(m.strengths))
	*slope.advantage(), *m.ease.advantage() = -advantagePrior*(*m.strengths.advantage()), advantagePrior
	for i, p := range m.pairings {
		c := &m.cells[i]
		gap, games := m.strengths.gap(c), float64(p.Games)
		slope.spread(c, games*(share(p)-logistic(gap)))
		c.curvature = games * logistic(gap) * logistic(-gap)
		m.ease[c.white] += c.curvature
		m.ease[c.black] += c.curvature
		*m.ease.advantage() += c.curvature
	}
	for i, curvature := range m.ease {
		m.ease[i] = 1 / curvature
	}
	for _, player := range held {
		m.ease[player] = 0
	}
	return slope
}

// solve returns the change in strengths that balances a push. It uses conjugate
// gradients, which need only the pairings that exist, and no matrix of all players.
func (m *model) solve(push vector, tolerance float64) (change vector) {
	size := len(push)
	change, rest := make(vector, size), append(vector(nil), push...)
	direction, response := make(vector, size), make(vector, size)
	var first, previous float64
	for round := range 4*size + 100 {
		misfit := 0.0
		for i, r := range rest {
			misfit += r * r * m.ease[i]
		}
		if round == 0 {
			first, previous = misfit, misfit
		}
		if misfit <= first*tolerance*tolerance {
			break
		}
		for i, r := range rest {
			direction[i] = r*m.ease[i] + misfit/previous*direction[i]
		}
		clear(response)
		*response.advantage() = advantagePrior * *direction.advantage()
		for i := range m.cells {
			c := &m.cells[i]
			response.spread(c, c.curvature*direction.gap(c))
		}
		length := misfit / direction.dot(response)
		change.add(length, direction)
		rest.add(-length, response)
		previous = misfit
	}
	return change
}
