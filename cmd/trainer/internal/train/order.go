package train

import (
	"math/bits"

	"halftwist/cmd/trainer/internal/kernel"
)

const (
	// groupUnits is how many neighbouring units a layer stack skips together, if none is active.
	groupUnits = 4
	// leastActivation is the first whose square does not round to zero.
	leastActivation = 16
)

// activity has a bit for each of some perspectives, which is set where a unit is active.
type activity [64]uint64

// quickOrder lists the hidden units so that those active together share a group.
// That changes no score, and spares the engine part of a layer stack's work.
func (m *model) quickOrder(sample *batch) (order []int) {
	m.forward(sample)
	activities := make([]activity, m.Width)
	for unit := range m.Width {
		s, column := m.place(unit)
		for bit := range 64 * len(activity{}) {
			if *kernel.At(&s.accumulators[bit*len(sample.perspectives)/(64*len(activity{}))], column) >= leastActivation {
				activities[unit][bit/64] |= 1 << (bit % 64)
			}
		}
		order = append(order, unit)
	}
	for improved := true; improved; {
		improved = swapUnits(order, activities)
	}
	return order
}

// swapUnits makes every swap that leaves groups busy less often, and reports whether there was any.
func swapUnits(order []int, activities []activity) (improved bool) {
	busy := func(place int) (perspectives int) {
		group := order[place-place%groupUnits:]
		a, b, c, d := &activities[group[0]], &activities[group[1]], &activities[group[2]], &activities[group[3]]
		for i := range a {
			perspectives += bits.OnesCount64(a[i] | b[i] | c[i] | d[i])
		}
		return perspectives
	}
	for i := range order {
		for j := range i - i%groupUnits {
			before := busy(i) + busy(j)
			if order[i], order[j] = order[j], order[i]; busy(i)+busy(j) < before {
				improved = true
			} else {
				order[i], order[j] = order[j], order[i]
			}
		}
	}
	return improved
}
