package terms

import (
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// describeShelter lists what covers a king. The strip has no corner to hide in, so
// it needs cover at both ends of its own lane and of those beside it.
func describeShelter(l *layout.Layout, list *termList, us color, ours *layout.Reach) {
	home := l.Kings[us&1]
	lane, rank := strip.Lane(home), strip.Rank(home)
	for other := max(0, lane-1); other <= min(strip.Lanes-1, lane+1); other++ {
		beside, block := strip.At(other, rank), termShelter+layout.One(other != lane)*covers
		up, down := l.Neighbours(beside)
		if !l.Occupied.Has(beside) {
			up, down = l.LaneEnds(beside)
		}
		list.note(block + cover(l, beside, up, strip.Wrap(strip.Rank(up)-rank), us))
		list.note(block + cover(l, beside, down, strip.Wrap(rank-strip.Rank(down)), us))
	}
	list.note(termFlights + min(int(ours.Flights), 5))
	list.add(termRingAttacks, int(ours.RingAttacks))
	list.add(termRingHoles, int(ours.Holes))
}

func cover(l *layout.Layout, sq, end square, ranks int, us color) int {
	seen := l.SeenFrom(sq, end, us)
	if seen == layout.OwnPawn && ranks <= 6 {
		return touchingPawn + layout.One(ranks > 2)
	}
	return seen
}

// describeChecks lists the checks that a side could give without losing the piece.
func describeChecks(list *termList, onMove int, ours *layout.Reach) {
	for isQueen, words := range ours.CheckWords {
		list.add(termSafeCheck+4*onMove+2*isQueen, layout.One(words != 0))
		list.add(termSafeCheck+4*onMove+2*isQueen+1, layout.One(ours.Contacts[isQueen] != 0))
	}
}

// describeKingWalk lists how far a king is from the pawns, which matters once no
// queen hunts it.
func describeKingWalk(l *layout.Layout, list *termList, us color, arcs *[2][2]arcFacts) {
	rank := strip.Rank(l.Kings[us&1])
	for i, owner := range [...]color{us & 1, us&1 ^ 1} {
		ranks := arcs[0][owner].ranks.Or(arcs[1][owner].ranks)
		if ranks.AndNot(strip.RingOf(rank)) != ranks {
			continue
		}
		up, down := ranks.Neighbours(rank)
		addDistance(list, termNearOwnPawn+2*i, min(strip.Gap(rank, up), strip.Gap(rank, down)))
	}
}

// addDistance gives the last few steps a weight of their own.
func addDistance(list *termList, first term, steps int) {
	list.add(first, steps)
	list.add(first+1, min(steps, 4))
}
