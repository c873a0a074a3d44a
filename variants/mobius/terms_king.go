package mobius

import "halftwist/variants/internal/mobius/strip"

// describeShelter lists what covers a king. The strip has no corner to hide in, so
// he needs cover at both ends of his own lane and of those beside it.
func (l *layout) describeShelter(list *termList, us color, ours, theirs *reach) {
	home := l.kings[us&1]
	lane, rank := strip.Lane(home), strip.Rank(home)
	for other := max(0, lane-1); other <= min(strip.Lanes-1, lane+1); other++ {
		beside, block := strip.At(other, rank), termShelter+one(other != lane)*covers
		up, down := l.neighbours(beside)
		if !l.occupied.Has(beside) {
			up, down = l.laneEnds(beside)
		}
		list.note(block + l.cover(beside, up, strip.Wrap(strip.Rank(up)-rank), us))
		list.note(block + l.cover(beside, down, strip.Wrap(rank-strip.Rank(down)), us))
	}
	ring := strip.KingSteps(home)
	attacked := ring & theirs.all.Around(home)
	list.note(termFlights + min((ring&^attacked&^l.sides[us&1].Around(home)).Count(), 5))
	list.add(termRingAttacks, attacked.Count())
	list.add(termRingHoles, (attacked &^ ours.pieces.Around(home)).Count())
}

func (l *layout) cover(sq, end square, ranks int, us color) int {
	seen := l.seenFrom(sq, end, us)
	if seen == ownPawn && ranks <= 6 {
		return touchingPawn + one(ranks > 2)
	}
	return seen
}

// describeChecks lists the checks that a side could give without losing the piece.
func (l *layout) describeChecks(list *termList, us color, onMove int, ours, theirs *reach) {
	var safe [2]strip.Set
	some, contact := l.safeChecks(us, ours, theirs, &safe)
	for isQueen := range safe {
		list.add(termSafeCheck+4*onMove+2*isQueen, some[isQueen])
		list.add(termSafeCheck+4*onMove+2*isQueen+1, contact[isQueen])
	}
}

// describeKingWalk lists how far a king is from the pawns, which matters once no
// queen hunts him.
func (l *layout) describeKingWalk(list *termList, us color, arcs *[2][2]arcFacts) {
	rank := strip.Rank(l.kings[us&1])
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
