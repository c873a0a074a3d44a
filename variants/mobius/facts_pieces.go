package mobius

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// faces counts what can end a lane: for each side a pawn's front or back, a rook,
// a queen or the king; or nothing.
const faces = 11

// faceOf is by the side that looks, whether it looks down, the piece that it sees,
// and his arc.
var faceOf = func() (table [2][2][position.PieceLimit][2]uint8) {
	for i := range 2 * 2 * position.PieceLimit * 2 {
		us, down, p, arc := color(i&1), i>>1&1, piece(i>>3), i>>2&1
		face := [position.KindLimit]int{rook: 2, queen: 3, king: 4}[p.Kind()]
		if p.Kind() == pawn {
			face = one(heading(p.Color(), arc*strip.Half) == 1-2*down)
		}
		table[us][down][p][arc] = uint8(1 + 5*one(p.Color() != us) + face)
	}
	return table
}()

// facesFrom numbers both ends of a piece's lane.
func (l *layout) facesFrom(sq square, us color) int {
	up, down := l.neighbours(sq)
	if up == sq {
		return 0
	}
	above := faceOf[us&1][0][l.at(up)%position.PieceLimit][one(up >= strip.Squares/2)]
	below := faceOf[us&1][1][l.at(down)%position.PieceLimit][one(down >= strip.Squares/2)]
	return unordered(int(above), int(below), faces)
}

// haunts counts the bands of ranks between a slider and a king.
const haunts = 8

// hauntOf is by the lanes of the king and the slider, and the difference of their ranks.
var hauntOf = func() (table [strip.Lanes * strip.Lanes][256]uint8) {
	band := bands(1, 2, 3, 4, 6, 10, 20)
	for lanes := range square(len(table)) {
		for along := 1 - strip.Ranks; along < strip.Ranks; along++ {
			table[lanes][uint8(along)] = uint8(lanePair(lanes/strip.Lanes, lanes)*haunts) + band[strip.Gap(along, 0)]
		}
	}
	return table
}()

func haunt(home, sq square) int {
	return int(hauntOf[home%strip.Lanes*strip.Lanes+sq%strip.Lanes][uint8(sq/strip.Lanes-home/strip.Lanes)])
}

func (s *sheet) noteSliders(l *layout, us color, ours, theirs *reach) {
	home, target := l.kings[us&1], l.kings[us&1^1]
	for pieces := l.sliders(us); pieces != 0; pieces &= pieces - 1 {
		slot := pieces.first()
		sq := l.squares[slot]
		isQueen := int(l.at(sq) & 1)
		free := ours.shorts[slot] &^ (l.occupied.Around(sq) | theirs.all.Around(sq))
		w, bit := sq/64%8, sq%64
		lesser := theirs.pawns[w] | theirs.sliders[0][w]&-uint64(isQueen)
		danger, guard := int(theirs.all[w]>>bit&1+lesser>>bit&1), int(ours.all[w]>>bit&1)
		piece := &s.pieces[slot]
		piece[0] = factOf(us, factFaces+isQueen*faces*faces+l.facesFrom(sq, us))
		piece[1] = factOf(us, factStand+(((2*isQueen+isEdge(sq))*8+min(free.Count(), 7))*3+danger)*2+guard)
		piece[2] = factOf(us, factHaunts+isQueen*lanePairs*haunts+haunt(home, sq))
		piece[3] = factOf(us^1, factHaunts+(2+isQueen)*lanePairs*haunts+haunt(target, sq))
	}
}

// noteRing notes the squares round a king, and the ends of his lane.
func (s *sheet) noteRing(l *layout, us color, ours, theirs *reach) {
	home, side := l.kings[us&1], &s.sides[us&1]
	ring := strip.KingSteps(home)
	attacked := ring & theirs.all.Around(home)
	flights, holes := ring&^attacked&^l.sides[us&1].Around(home), attacked&^ours.pieces.Around(home)
	side.ring = factOf(us, factRing+((isEdge(home)*6+min(flights.Count(), 5))*5+min(attacked.Count(), 4))*3+min(holes.Count(), 2))
	side.kingFaces = factOf(us, factKingFaces+isEdge(home)*faces*faces+l.facesFrom(home, us))
}

// noteChecks notes the checks that a side could give without losing the piece.
func (s *sheet) noteChecks(l *layout, us color, ours, theirs *reach) {
	side := &s.sides[us&1]
	side.checks = [2]fact{}
	if l.sliders(us) == 0 {
		return
	}
	var safe [2]strip.Set
	some, contact := l.safeChecks(us, ours, theirs, &safe)
	for isQueen := range safe {
		if some[isQueen]|contact[isQueen] == 0 {
			continue
		}
		var count, fork int
		for w := range strip.Words {
			for word := safe[isQueen][w]; word != 0; word &= word - 1 {
				count++
				fork = max(fork, l.forkFrom(square(w*64+bits.TrailingZeros64(word)), rook+position.Kind(isQueen), us^1, theirs))
			}
		}
		side.checks[isQueen] = factOf(us^1, factChecks+((isQueen*4+min(count, 3))*2+contact[isQueen])*3+fork)
	}
}

// forkFrom returns 2 if a slider on an empty square would attack a loose piece of
// a side, and otherwise 1 for a loose pawn.
func (l *layout) forkFrom(sq square, kind position.Kind, them color, theirs *reach) (best int) {
	prize := func(target square) int {
		worth := [position.KindLimit]uint8{pawn: 1, rook: 2, queen: 2}[l.at(target).Kind()]
		return int(worth) * (l.sides[them&1].Bit(target) &^ theirs.all.Bit(target))
	}
	up, down := l.laneEnds(sq)
	best = max(prize(up), prize(down))
	for w := shortReach(kind, sq, l.occupied.Around(sq)) & l.sides[them&1].Around(sq) &^ theirs.all.Around(sq); w != 0; w &= w - 1 {
		best = max(best, prize(w.First(sq)))
	}
	return best
}
