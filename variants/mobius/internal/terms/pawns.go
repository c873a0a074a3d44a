package terms

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// How a pawn stands to those of its side in the next lanes.
const (
	guarded = iota
	abreast
	leading
	trailing
	isolated
	supports
)

// arcFacts is what other terms need to know of one side's pawns in one arc.
type arcFacts struct {
	ranks strip.Ring
	// The most advanced passed pawns stand on one rank, in a set of lanes.
	passerRank, passerLanes uint8
}

// describeArc lists the terms of a side's pawns in arc 0 (ranks 1-39) or 1.
func describeArc(l *layout.Layout, list *termList, us color, arc int) (facts arcFacts) {
	ours, theirs := filesOf(l, us, us, arc), filesOf(l, us.Other(), us, arc)
	var ourCount, theirCount, bestPasser int
	for lane := range strip.Lanes {
		file := lane + 1
		ourCount += bits.OnesCount64(ours[file])
		theirCount += bits.OnesCount64(theirs[file])
		for pawns := ours[file]; pawns != 0; pawns &= pawns - 1 {
			ranks := bits.TrailingZeros64(pawns)
			rank := strip.Wrap(layout.BackRank(us) + ranks*layout.Heading(us, arc*strip.Half))
			facts.ranks = facts.ranks.Or(strip.RingOf(rank))
			if describePawn(list, &ours, &theirs, file, ranks) == layout.Passed && ranks >= bestPasser {
				if ranks > bestPasser {
					facts.passerLanes = 0
				}
				bestPasser, facts.passerRank, facts.passerLanes = ranks, uint8(rank), facts.passerLanes|1<<lane
			}
		}
		if ours[file] != 0 && ours[file+1] != 0 {
			gap := bits.Len64(ours[file]) - bits.Len64(ours[file+1])
			list.note(termStagger + layout.One(lane == 1)*gapBands + int(gapBand[max(gap, -gap)]))
		}
	}
	list.note(termArcPawns + 5*min(ourCount, 4) + min(theirCount, 4))
	return facts
}

func filesOf(l *layout.Layout, owner, side color, arc int) (f layout.Files) {
	for pieces := l.PiecesOf(owner, position.Pawn); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		f[strip.Lane(sq)+1] |= uint64(layout.One(strip.Rank(sq)/strip.Half == arc)) << layout.Advance(side, sq)
	}
	return f
}

func describePawn(list *termList, ours, theirs *layout.Files, file, ranks int) (path int) {
	self := uint64(1) << ranks
	ahead, friends := -(self << 1), ours[file-1]|ours[file+1]
	path = layout.PathOf(theirs, file, ranks)
	support := isolated
	switch {
	case friends&(self>>1) != 0:
		support = guarded
	case friends&self != 0:
		support = abreast
	case friends&(self-1) != 0:
		support = leading
	case friends != 0:
		support = trailing
	}
	list.note(termPawnShape + path*supports + support)
	list.note(termPawnRank + layout.One(file == 1 || file == strip.Lanes)*advanceBands + int(advanceBand[ranks]))
	list.add(termAdvance+path, ranks)
	list.add(termLooseAdvance, ranks*layout.One(support != guarded))
	list.add(termDoubled, layout.One(ours[file]&ahead != 0))
	if path == layout.Passed {
		list.add(termPasserLate, max(0, ranks-24))
		list.add(termPasserNear, max(0, ranks-33))
		list.add(termLinkedAdvance, ranks*layout.One(friends&(7*self>>1) != 0))
	}
	return path
}
