package mobius

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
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
func (l *layout) describeArc(list *termList, us color, arc int) (facts arcFacts) {
	ours, theirs := l.filesOf(us, us, arc), l.filesOf(us.Other(), us, arc)
	var ourCount, theirCount, bestPasser int
	for lane := range strip.Lanes {
		file := lane + 1
		ourCount += bits.OnesCount64(ours[file])
		theirCount += bits.OnesCount64(theirs[file])
		for pawns := ours[file]; pawns != 0; pawns &= pawns - 1 {
			ranks := bits.TrailingZeros64(pawns)
			rank := strip.Wrap(backRank(us) + ranks*heading(us, arc*strip.Half))
			facts.ranks = facts.ranks.Or(strip.RingOf(rank))
			if describePawn(list, &ours, &theirs, file, ranks) == passed && ranks >= bestPasser {
				if ranks > bestPasser {
					facts.passerLanes = 0
				}
				bestPasser, facts.passerRank, facts.passerLanes = ranks, uint8(rank), facts.passerLanes|1<<lane
			}
		}
		if ours[file] != 0 && ours[file+1] != 0 {
			gap := bits.Len64(ours[file]) - bits.Len64(ours[file+1])
			list.note(termStagger + one(lane == 1)*gapBands + int(gapBand[max(gap, -gap)]))
		}
	}
	list.note(termArcPawns + 5*min(ourCount, 4) + min(theirCount, 4))
	return facts
}

func (l *layout) filesOf(owner, viewer color, arc int) (f files) {
	for pieces := l.piecesOf(owner, pawn); pieces != 0; pieces &= pieces - 1 {
		sq := l.squares[pieces.first()]
		f[strip.Lane(sq)+1] |= uint64(one(strip.Rank(sq)/strip.Half == arc)) << advance(viewer, sq)
	}
	return f
}

func describePawn(list *termList, ours, theirs *files, file, ranks int) (path int) {
	self := uint64(1) << ranks
	ahead, friends := -(self << 1), ours[file-1]|ours[file+1]
	path = pathOf(theirs, file, ranks)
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
	list.note(termPawnRank + one(file == 1 || file == strip.Lanes)*advanceBands + int(advanceBand[ranks]))
	list.add(termAdvance+path, ranks)
	list.add(termLooseAdvance, ranks*one(support != guarded))
	list.add(termDoubled, one(ours[file]&ahead != 0))
	if path == passed {
		list.add(termPasserLate, max(0, ranks-24))
		list.add(termPasserNear, max(0, ranks-33))
		list.add(termLinkedAdvance, ranks*one(friends&(7*self>>1) != 0))
	}
	return path
}

func isEdge(sq square) int { return one(strip.Lane(sq)%strip.Reach == 0) }
