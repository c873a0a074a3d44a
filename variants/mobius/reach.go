package mobius

import "halftwist/variants/internal/mobius/strip"

// reach is what one side attacks.
type reach struct {
	pawns strip.Set
	// sliders is by kind: rooks, then queens.
	sliders [2]strip.Set
	// pieces leaves out the king, and all does not.
	pieces, all strip.Set
	// shorts holds each slider's shortReach, by slot.
	shorts [slotLimit]strip.Window
}

func (l *layout) findReach(us color, r *reach) {
	l.pawnAttacks(us, &r.pawns)
	r.sliders = [2]strip.Set{}
	for pieces := l.sliders(us); pieces != 0; pieces &= pieces - 1 {
		sq := l.squares[pieces.first()]
		kind := l.at(sq).Kind()
		up, down := l.neighbours(sq)
		short := shortReach(kind, sq, l.occupied.Around(sq))
		addLaneReach(&r.sliders[kind&1], sq, up, down)
		r.sliders[kind&1].AddAround(sq, short)
		r.shorts[pieces.first()] = short
	}
	for w := range strip.Words {
		pieces := r.pawns[w] | r.sliders[0][w] | r.sliders[1][w]
		r.pieces[w], r.all[w] = pieces, pieces
	}
	r.all.AddAround(l.kings[us&1], strip.KingSteps(l.kings[us&1]))
}

// safeChecks fills two empty sets with the squares where a side's rooks, and its
// queens, could give check unattacked. For each kind it returns 1 if there is any,
// and 1 if it could check from beside the king, guarded by a second piece.
func (l *layout) safeChecks(us color, ours, theirs *reach, safe *[2]strip.Set) (some, contact [2]int) {
	target := l.kings[us&1^1]
	l.addChecks(&safe[0], &safe[1], target)
	holes := strip.KingSteps(target) &^ theirs.pieces.Around(target) &^ l.sides[us&1].Around(target)
	rooks, queens := ours.sliders[0].Around(target), ours.sliders[1].Around(target)
	if holes&(rooks|queens) != 0 {
		others := ours.pawns.Around(target)
		if strip.Distance(l.kings[us&1], target) == 2 {
			var steps strip.Set
			steps.AddAround(l.kings[us&1], strip.KingSteps(l.kings[us&1]))
			others |= steps.Around(target)
		}
		contact = [2]int{one(holes&rooks&(queens|others)&safe[0].Around(target) != 0), one(holes&queens&(rooks|others) != 0)}
	}
	var byRook, byQueen uint64
	for w := range strip.Words {
		open := ^(theirs.all[w] | l.sides[us&1][w])
		safe[0][w] &= ours.sliders[0][w] & open
		safe[1][w] &= ours.sliders[1][w] & open
		byRook, byQueen = byRook|safe[0][w], byQueen|safe[1][w]
	}
	return [2]int{one(byRook != 0), one(byQueen != 0)}, contact
}
