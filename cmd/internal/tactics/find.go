package tactics

import (
	"slices"

	"halftwist/position"
	"halftwist/search"
)

const (
	// plainMate is the longest mate, in moves, that is a line's whole point. On the way
	// to a longer one, material that is won at once is worth naming too.
	plainMate = 3
	// mostPlies bounds the work on a long line.
	mostPlies = 24
)

// detector looks for one theme at one of the attacker's plies.
type detector func(c *course, ply int) *Motif

// Find returns the motifs by which the side to move wins in a line, the chief one first.
func Find(pos position.Position, line search.Line) []Motif {
	mate, _ := line.Score.Mate()
	return findWin(pos, line.PV, mate, 0).motifs
}

// win is what a line achieves for the side that starts it.
type win struct {
	*course
	// mate counts moves, and material is by Rules.Values. Both may be 0.
	mate, material int
	motifs         []Motif
}

// findWin takes a line that mates in so many moves, if that is above 0. Material
// counts only beyond what the attacker has just given up.
func findWin(pos position.Position, line []position.Move, mate, given int) win {
	w := win{course: newCourse(pos, line[:min(len(line), mostPlies)], given), mate: max(mate, 0)}
	if mate < 0 || len(line) == 0 {
		return w
	}
	if mate > 0 {
		w.end = len(w.moves) - 1
		w.motifs = append(w.motifs, w.mateMotif())
		if mate <= plainMate {
			w.scan(pinnedInMate, discoveredCheck, promotion)
			return w
		}
	}
	end, ok := w.payoff()
	if !ok || mate > 0 && end > pawnHorizon {
		return w
	}
	w.end, w.material = end, w.held(end)
	// The last two themes are a side of many a fork and pin, so they stand only alone.
	if !w.scan(fork, skewer, discoveredAttack, pinnedPrey, pinnedGuard) {
		_ = w.scan(trappedPiece) || w.scan(removedDefender)
	}
	w.scan(hangingPiece, promotion)
	slices.SortStableFunc(w.motifs[min(w.mate, 1):], func(a, b Motif) int { return a.Ply - b.Ply })
	return w
}

// scan adds the first motif of each theme, and reports whether there was any.
func (w *win) scan(detectors ...detector) (found bool) {
	for ply := 0; ply <= w.end; ply += 2 {
		for _, detect := range detectors {
			if m := detect(w.course, ply); m != nil && !slices.ContainsFunc(w.motifs, func(old Motif) bool { return old.Theme == m.Theme }) {
				w.motifs, found = append(w.motifs, *m), true
			}
		}
	}
	return found
}
