package terms

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

func describePassers(l *layout.Layout, list *termList, us color, onMove int, arcs *[2][2]arcFacts, ours, theirs *layout.Reach) layout.Runner {
	run := layout.NoRunner()
	them := us.Other()
	for arc := range arcs {
		facts := &arcs[arc][us&1]
		for lanes := facts.passerLanes; lanes != 0; lanes &= lanes - 1 {
			sq := strip.At(bits.TrailingZeros8(lanes), int(facts.passerRank))
			ranks, step := layout.Advance(us, sq), layout.PawnOn(us, sq).Step
			addDistance(list, termEscort, strip.Distance(l.Kings[us&1], step))
			addDistance(list, termPursuit, strip.Distance(l.Kings[them&1], step))
			ahead, behind := l.PasserEnds(us, sq)
			list.add(termPasserAhead+ahead, ranks)
			list.add(termPasserBehind+behind, ranks)
			list.add(termPasserHeld, ranks*l.Held(us, sq, ours, theirs))
			run.Enter(l, us, onMove, sq, ahead)
		}
	}
	return run
}

// describeRace lists a pawn that outruns the king, and whether it wins the race.
func describeRace(l *layout.Layout, list *termList, us color, onMove int, ours, theirs layout.Runner) {
	if ours.Uncaught == layout.NoRace {
		return
	}
	list.note(termOutrunsKing)
	list.add(termOutrunsKing+1, strip.Half-ours.Uncaught)
	if l.WinsRace(us, onMove, ours, theirs) {
		list.note(termWinsRace)
		list.add(termWinsRace+1, strip.Half-ours.Uncaught)
	}
}
