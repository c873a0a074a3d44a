package facts

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/mobius/internal/layout"
)

func (s *sheet) noteSliders(l *layout.Layout, us color, ours, theirs *layout.Reach) {
	home, target := l.Kings[us&1], l.Kings[us&1^1]
	for pieces := l.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		slot := pieces.First()
		sq := l.Squares[slot]
		isQueen := int(l.At(sq) & 1)
		free := ours.Shorts[slot] &^ (l.Occupied.Around(sq) | theirs.All.Around(sq))
		w, bit := sq/64%8, sq%64
		lesser := theirs.Pawns[w] | theirs.Sliders[0][w]&-uint64(isQueen)
		danger, guard := int(theirs.All[w]>>bit&1+lesser>>bit&1), int(ours.All[w]>>bit&1)
		piece := &s.pieces[slot]
		piece[0] = factOf(us, factFaces+isQueen*layout.Faces*layout.Faces+l.FacesFrom(sq, us))
		piece[1] = factOf(us, factStand+(((2*isQueen+layout.IsEdge(sq))*8+min(free.Count(), 7))*3+danger)*2+guard)
		piece[2] = factOf(us, factHaunts+isQueen*layout.LanePairs*layout.Haunts+layout.Haunt(home, sq))
		piece[3] = factOf(us^1, factHaunts+(2+isQueen)*layout.LanePairs*layout.Haunts+layout.Haunt(target, sq))
	}
}

// noteTally notes the pawns that a side attacks and its own that are loose, the squares
// round its king, and the ends of the king's lane.
func (s *sheet) noteTally(l *layout.Layout, us color, t *layout.Tally) {
	home, side := l.Kings[us&1], &s.sides[us&1]
	edge := layout.IsEdge(home)
	side.pawnThreat = factOf(us^1, factPawnThreat+4*min(int(t.Hanging), 2)+min(int(t.Pressed), 3))
	side.loosePawns = factOf(us, factLoosePawns+min(int(t.Loose), 6))
	side.ring = factOf(us, factRing+((edge*6+min(int(t.Flights), 5))*5+min(int(t.RingAttacks), 4))*3+min(int(t.Holes), 2))
	side.kingFaces = factOf(us, factKingFaces+edge*layout.Faces*layout.Faces+l.FacesFrom(home, us))
}

// noteChecks notes the checks that a side could give without losing the piece.
func (s *sheet) noteChecks(l *layout.Layout, us color, ours, theirs *layout.Reach) {
	side := &s.sides[us&1]
	side.checks = [2]fact{}
	for isQueen, words := range ours.CheckWords {
		if words|ours.Contacts[isQueen] == 0 {
			continue
		}
		var count, fork int
		for ; words != 0; words &= words - 1 {
			w := bits.TrailingZeros8(words) % 8
			for word := ours.Checks[isQueen][w]; word != 0; word &= word - 1 {
				count++
				fork = max(fork, forkFrom(l, square(w*64+bits.TrailingZeros64(word)), position.Rook+position.Kind(isQueen), us^1, theirs))
			}
		}
		side.checks[isQueen] = factOf(us^1, factChecks+((isQueen*4+min(count, 3))*2+min(int(ours.Contacts[isQueen]), 1))*3+fork)
	}
}

// forkFrom returns 2 if a slider on an empty square would attack a loose piece of
// a side, and otherwise 1 for a loose pawn.
func forkFrom(l *layout.Layout, sq square, kind position.Kind, them color, theirs *layout.Reach) (best int) {
	prize := func(target square) int {
		worth := [position.KindLimit]uint8{position.Pawn: 1, position.Rook: 2, position.Queen: 2}[l.At(target).Kind()]
		return int(worth) * (l.Sides[them&1].Bit(target) &^ theirs.All.Bit(target))
	}
	up, down := l.LaneEnds(sq)
	best = max(prize(up), prize(down))
	for w := layout.ShortReach(kind, sq, l.Occupied.Around(sq)) & l.Sides[them&1].Around(sq) &^ theirs.All.Around(sq); w != 0; w &= w - 1 {
		best = max(best, prize(w.First(sq)))
	}
	return best
}
