package mobius

import "halftwist/variants/mobius/internal/strip"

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
	list.add(termRingHoles, (attacked &^ ours.men.Around(home)).Count())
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
	target := l.kings[us&1^1]
	var from [2]strip.Set
	l.addChecks(&from[0], &from[1], target)
	var safe [2]uint64
	for w := range strip.Words {
		open := ^(theirs.all[w] | l.sides[us&1][w])
		safe[0] |= from[0][w] & ours.sliders[0][w] & open
		safe[1] |= from[1][w] & ours.sliders[1][w] & open
	}
	// Next to the king, a piece needs a second man to guard it.
	holes := strip.KingSteps(target) &^ theirs.men.Around(target) &^ l.sides[us&1].Around(target)
	rooks, queens := ours.sliders[0].Around(target), ours.sliders[1].Around(target)
	others := ours.pawns.Around(target)
	if strip.Distance(l.kings[us&1], target) == 2 {
		var steps strip.Set
		steps.AddAround(l.kings[us&1], strip.KingSteps(l.kings[us&1]))
		others |= steps.Around(target)
	}
	block := termSafeCheck + 4*onMove
	list.add(block, one(safe[0] != 0))
	list.add(block+1, one(holes&rooks&(queens|others)&from[0].Around(target) != 0))
	list.add(block+2, one(safe[1] != 0))
	list.add(block+3, one(holes&queens&(rooks|others) != 0))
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
