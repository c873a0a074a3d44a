package mobius

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
)

func (l *layout) describePassers(list *termList, us color, onMove int, arcs *[2][2]arcFacts, ours, theirs *reach) runner {
	run := runner{noRace, noRace}
	them := us.Other()
	for arc := range arcs {
		facts := &arcs[arc][us&1]
		for lanes := facts.passerLanes; lanes != 0; lanes &= lanes - 1 {
			sq := strip.At(bits.TrailingZeros8(lanes), int(facts.passerRank))
			ranks, step := advance(us, sq), pawnOn(us, sq).step
			addDistance(list, termEscort, strip.Distance(l.kings[us&1], step))
			addDistance(list, termPursuit, strip.Distance(l.kings[them&1], step))
			ahead, behind := l.passerEnds(us, sq)
			list.add(termPasserAhead+ahead, ranks)
			list.add(termPasserBehind+behind, ranks)
			list.add(termPasserHeld, ranks*l.held(us, sq, ours, theirs))
			run.enter(l, us, onMove, sq, ahead)
		}
	}
	return run
}

// describeRace lists a pawn that outruns the king, and whether it wins the race.
func (l *layout) describeRace(list *termList, us color, onMove int, ours, theirs runner) {
	if ours.uncaught == noRace {
		return
	}
	list.note(termOutrunsKing)
	list.add(termOutrunsKing+1, strip.Half-ours.uncaught)
	if l.winsRace(us, onMove, ours, theirs) {
		list.note(termWinsRace)
		list.add(termWinsRace+1, strip.Half-ours.uncaught)
	}
}
