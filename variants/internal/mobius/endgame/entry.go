package endgame

import (
	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius"
)

// goal is something that one side may be able to force.
type goal int

const (
	// mate is counted to the mate itself, as if there were no clock.
	mate goal = iota
	// win is counted to the mate, or to a capture or pawn move that keeps the win.
	win
	// stalemate is counted like win, but giving stalemate is enough.
	stalemate
	goals
)

// entry is what is known of a position: which side is ahead, and the plies it
// needs for each goal. The zero entry is a draw.
type entry uint32

const (
	distanceBits = 10
	// never is the distance of a goal that cannot be forced.
	never = 1<<distanceBits - 1
	// behind is set when the goals are those of the side that is not to move.
	behind entry = 1 << (entry(goals) * distanceBits)
)

func reaching(g goal, plies int) entry { return entry(never-plies) << (g * distanceBits) }

func (e entry) plies(g goal) int { return never - int(e>>(g*distanceBits)&never) }

// share returns the mover's result when room plies may pass without progress.
func (e entry) share(room int) position.Share {
	share := position.Draw
	switch {
	case e.plies(win) <= room:
		share = position.Win
	case e.plies(stalemate) <= room:
		share = position.ThreeQuarters
	}
	if e&behind != 0 {
		return share.Other()
	}
	return share
}

// unhurried is room enough for any goal that can be forced.
const unhurried = never - 1

func roomAt(clock int32) int { return max(0, mobius.Rules().NoProgressPlies-int(clock)) }

func (e entry) verdict(clock int32) eval.Verdict {
	room := roomAt(clock)
	v := eval.Verdict{Share: e.share(room)}
	switch best := e.share(unhurried); {
	case best > v.Share:
		v.Edge = 1
	case best < v.Share:
		v.Edge = -1
	}
	if plies := e.plies(mate); plies <= room {
		v.Exact, v.Plies = true, plies
	}
	return v
}
