package mobius

import (
	"slices"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// slides reports whether p is a rook or queen of side c.
func slides(p piece, c color) bool { return p&^1 == position.NewPiece(c, rook) }

// laneEnds returns the first pieces met going up and going down the lane from a
// square. Both are the square itself if the lane holds no other piece.
func (l *layout) laneEnds(sq square) (up, down square) {
	lane := strip.Lane(sq)
	above, below := l.lanes[lane].Neighbours(strip.Rank(sq))
	return strip.At(lane, above), strip.At(lane, below)
}

// neighbours is laneEnds for a square that holds a piece, without the scan.
func (l *layout) neighbours(sq square) (up, down square) {
	link := &l.links[sq%position.SquareLimit]
	return link.up, link.down
}

// shortReach returns what a rook or queen attacks outside its lane.
func shortReach(k position.Kind, sq square, occupied strip.Window) strip.Window {
	reach := strip.Sideways(sq, occupied)
	if k == queen {
		reach |= strip.Diagonals(sq, occupied)
	}
	return reach
}

// addLaneReach adds what a slider attacks along its lane, given the lane's ends.
func addLaneReach(set *strip.Set, sq, up, down square) {
	lane, rank := strip.Lane(sq), strip.Rank(sq)
	if up == down {
		set.AddSpan(lane, strip.Wrap(rank+1), strip.Wrap(rank-1))
		return
	}
	// One span through the slider costs half as much as one to each side of it.
	word := &set[sq/64%8]
	unwanted := uint64(1) << (sq % 64) &^ *word
	set.AddSpan(lane, strip.Rank(down), strip.Rank(up))
	*word ^= unwanted
}

// addSliderAttacks adds the squares that the rook or queen on a square attacks.
func (l *layout) addSliderAttacks(set *strip.Set, sq square) {
	up, down := l.neighbours(sq)
	addLaneReach(set, sq, up, down)
	set.AddAround(sq, shortReach(l.at(sq).Kind(), sq, l.occupied.Around(sq)))
}

// nearAttackers returns the pieces of a side that attack a square, leaving out
// sliders in its lane. Pieces missing from occupied count as gone.
func (l *layout) nearAttackers(sq square, by color, occupied strip.Window) (found strip.Window) {
	theirs := l.sides[by&1].Around(sq) & occupied
	if theirs == 0 {
		return 0
	}
	sideways, diagonals := strip.Sideways(sq, occupied), strip.Diagonals(sq, occupied)
	origins := [position.KindLimit]strip.Window{
		pawn: pawnOn(by, sq).attackedFrom, rook: sideways, queen: sideways | diagonals, king: strip.KingSteps(sq),
	}
	for w := theirs & (origins[queen] | origins[king]); w != 0; w &= w - 1 {
		found |= origins[l.at(w.First(sq)).Kind()] & w & -w
	}
	return found
}

// attacked reports whether a side attacks the enemy piece on a square.
func (l *layout) attacked(sq square, by color) bool {
	up, down := l.neighbours(sq)
	return slides(l.at(up), by) || slides(l.at(down), by) || l.nearAttackers(sq, by, l.occupied.Around(sq)) != 0
}

// Attackers implements position.Position. A slider that attacks from both
// directions is listed once.
func (b *Board) Attackers(sq position.Square, by position.Color) []position.Square {
	var found []square
	up, down := b.laneEnds(sq)
	for _, end := range [...]square{up, down} {
		if end != sq && slides(b.at(end), by) {
			found = append(found, end)
		}
	}
	for w := b.nearAttackers(sq, by, b.occupied.Around(sq)); w != 0; w &= w - 1 {
		found = append(found, w.First(sq))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// knownThreats is the threats of the position with a key.
type knownThreats struct {
	key uint64
	set strip.Set
}

func (b *Board) threatsEntry() *knownThreats {
	return &b.threats[uint(b.State().Ply)%uint(len(b.threats))]
}

// Threats implements position.Position.
func (b *Board) Threats() *position.SquareSet { return (*position.SquareSet)(b.threatened()) }

func (b *Board) threatened() *strip.Set {
	known := b.threatsEntry()
	if known.key != b.State().Key {
		b.findThreats(known)
	}
	return &known.set
}

func (b *Board) findThreats(known *knownThreats) {
	state := b.State()
	us, them := state.Turn&1, state.Turn.Other()&1
	b.pawnAttacks(them, &known.set)
	known.set.AddAround(b.kings[them], strip.KingSteps(b.kings[them]))
	// Only a slider that gives check can see through the king.
	home, slot := b.kings[us], uint8(0)
	if state.InCheck {
		slot = b.lift(position.NewPiece(us, king), home)
	}
	for pieces := b.sliders(them); pieces != 0; pieces &= pieces - 1 {
		b.addSliderAttacks(&known.set, b.squares[pieces.first()])
	}
	if state.InCheck {
		b.put(position.NewPiece(us, king), home, slot)
	}
	known.key = state.Key
}
