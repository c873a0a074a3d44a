package mobius

import (
	"math/bits"

	"halftwist/variants/mobius/internal/strip"
)

// noRace is more moves than any pawn needs.
const noRace = 2 * strip.Ranks

// runner is the moves that a side's fastest passer needs, and the same for the
// fastest that the enemy king cannot catch.
type runner struct{ fastest, uncaught int }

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
			ahead, behind := l.neighbours(sq)
			if heading(us, strip.Rank(sq)) < 0 {
				ahead, behind = behind, ahead
			}
			inPath := l.seenFrom(sq, ahead, us)
			if strip.Wrap((strip.Rank(ahead)-strip.Rank(sq))*heading(us, strip.Rank(sq))) > strip.Half-ranks {
				inPath = nothing
			}
			list.add(termPasserAhead+inPath, ranks)
			list.add(termPasserBehind+l.seenFrom(sq, behind, us), ranks)
			list.add(termPasserHeld, ranks*(l.occupied.Bit(step)|theirs.all.Bit(step)&^ours.all.Bit(step)))

			moves := strip.Half - max(ranks, 2) + one(inPath == ownKing)
			run.fastest = min(run.fastest, moves)
			if strip.Distance(l.kings[them&1], strip.At(strip.Lane(sq), backRank(them))) > moves+1-onMove {
				run.uncaught = min(run.uncaught, moves)
			}
		}
	}
	return run
}

// describeRace lists a pawn that outruns the king, and whether it is sure to queen
// in time to stop every other. A race is won either way round the ring.
func (l *layout) describeRace(list *termList, us color, onMove int, ours, theirs runner) {
	if ours.uncaught == noRace {
		return
	}
	list.note(termOutrunsKing)
	list.add(termOutrunsKing+1, strip.Half-ours.uncaught)
	if l.sliders(us.Other()) == 0 && ours.uncaught+1-onMove < theirs.fastest {
		list.note(termWinsRace)
		list.add(termWinsRace+1, strip.Half-ours.uncaught)
	}
}
