package tactics

import (
	"slices"

	"halftwist/position"
)

const (
	// horizon is the last ply at which a win of material counts as the line's point.
	// Further on, a line is mostly guesswork.
	horizon = 8
	// pawnHorizon is the same for a gain of no more than a pawn, which comes and goes.
	pawnHorizon = 2
	// never is later than any ply.
	never = 1 << 20
)

// course is a line played through. The attacker makes its even plies.
type course struct {
	attacker position.Color
	moves    []position.Move
	// at[i] is the board before moves[i], and gain[i] what the attacker has won by then.
	at   []board
	gain []int
	// pawn is a pawn's value.
	pawn int
	// end is the last ply that a motif may rely on.
	end int
}

// newCourse plays a line in which the attacker starts by having given up so much.
func newCourse(pos position.Position, line []position.Move, given int) *course {
	values := &pos.Rules().Values
	c := &course{attacker: pos.State().Turn, moves: line, at: []board{{pos.Clone()}}, gain: []int{-given}, pawn: values[position.Pawn]}
	for i, m := range line {
		won := takings(pos.Rules(), m)
		if i == len(line)-1 && won > 0 && !c.at[i].SEE(m, values[m.Captured()]) {
			won -= values[m.Mover().Kind()] // the line breaks off in the middle of a trade
		}
		next := c.at[i].Clone()
		position.Play(next, m)
		c.at, c.gain = append(c.at, board{next}), append(c.gain, c.gain[i]+won*(1-i%2*2))
	}
	return c
}

// takings is what a move adds to its side's material, against the other's.
func takings(rules *position.Rules, m position.Move) int {
	won := rules.Values[m.Captured()]
	if m.Promotion() != position.NoKind {
		won += rules.Values[m.Promotion()] - rules.Values[position.Pawn]
	}
	return won
}

// held is what the attacker has won after the reply to a ply of its own, and keeps.
func (c *course) held(ply int) int {
	after := func(plies int) int { return c.gain[min(ply+plies, len(c.moves))] }
	return min(after(2), max(after(4), after(6)))
}

// payoff finds the ply by which the attacker has won material for good.
func (c *course) payoff() (ply int, ok bool) {
	takes := func(ply int) bool { return ply < len(c.moves) && c.moves[ply].IsNoisy() }
	forced := c.forcedUntil()
	for _, goal := range [...]struct{ gain, within int }{{3 * c.pawn / 2, horizon}, {2 * c.pawn / 3, pawnHorizon}} {
		for ply := 0; ply <= min(goal.within, forced); ply += 2 {
			if !takes(ply) || c.held(ply) < goal.gain {
				continue
			}
			for next := ply + 2; next <= min(ply+4, forced); next += 2 {
				if takes(next) && c.held(next) >= c.held(ply)+(next-ply)*3*c.pawn/4 {
					return next, true // the first capture was only a start
				}
			}
			return ply, true
		}
	}
	return 0, false
}

// forcedUntil is the last ply that a player could be expected to see: the line takes
// no more than two quiet moves to get there, and only one if it is long.
func (c *course) forcedUntil() int {
	const short = 4
	quiet := 0
	for ply := 0; ply < min(horizon, len(c.moves)); ply += 2 {
		if m := c.moves[ply]; !m.IsNoisy() && !c.at[ply+1].State().InCheck && (m.Mover().Kind() != position.Pawn || !c.promotes()) {
			quiet++
		}
		if quiet > 1 {
			return max(ply, short)
		}
	}
	return horizon
}

func (c *course) promotes() bool {
	return slices.ContainsFunc(c.moves, func(m position.Move) bool { return m.Promotion() != position.NoKind && m.Mover().Color() == c.attacker })
}

// takenAt follows the piece on a square of at[ply], and returns the ply that takes it.
func (c *course) takenAt(sq position.Square, ply int) int {
	for ; ply <= c.end; ply++ {
		switch m := c.moves[ply]; {
		case m.Special() == position.Castling && (m.From() == sq || m.To() == sq):
			return never
		case m.To() == sq:
			return ply
		case m.From() == sq:
			sq = m.To()
		}
	}
	return never
}

// isPrize reports whether a ply takes something that the win is made of.
func (c *course) isPrize(ply int) bool {
	if ply > c.end {
		return false
	}
	victim := c.moves[ply].Captured()
	return victim > position.Pawn || victim == position.Pawn && ply == c.end && c.held(ply) < 3*c.pawn/2
}

func (c *course) motif(theme Theme, ply int, by position.Square, targets ...position.Square) *Motif {
	m := &Motif{Theme: theme, Ply: ply, By: c.at[ply+1].piece(by)}
	for _, sq := range targets {
		m.Targets = append(m.Targets, c.at[ply+1].piece(sq))
	}
	return m
}
