package layout

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// Slides reports whether p is a rook or queen of side c.
func Slides(p piece, c color) bool { return p&^1 == position.NewPiece(c, position.Rook) }

// LaneEnds returns the first pieces met going up and going down the lane from a
// square. Both are the square itself if the lane holds no other piece.
func (l *Layout) LaneEnds(sq square) (up, down position.Square) {
	lane := strip.Lane(sq)
	above, below := l.Lanes[lane].Neighbours(strip.Rank(sq))
	return strip.At(lane, above), strip.At(lane, below)
}

// Neighbours is LaneEnds for a square that holds a piece, without the scan.
func (l *Layout) Neighbours(sq square) (up, down position.Square) {
	link := &l.links[sq%position.SquareLimit]
	return link.up, link.down
}

// ShortReach returns what a rook or queen attacks outside its lane.
func ShortReach(k position.Kind, sq square, occupied strip.Window) strip.Window {
	reach := strip.Sideways(sq, occupied)
	if k == position.Queen {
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

// AddSliderAttacks adds the squares that the rook or queen on a square attacks.
func (l *Layout) AddSliderAttacks(set *strip.Set, sq square) {
	up, down := l.Neighbours(sq)
	addLaneReach(set, sq, up, down)
	set.AddAround(sq, ShortReach(l.At(sq).Kind(), sq, l.Occupied.Around(sq)))
}

// NearAttackers returns the pieces of a side that attack a square, leaving out
// sliders in its lane. Pieces missing from occupied count as gone.
func (l *Layout) NearAttackers(sq square, by color, occupied strip.Window) (found strip.Window) {
	theirs := l.Sides[by&1].Around(sq) & occupied
	if theirs == 0 {
		return 0
	}
	sideways, diagonals := strip.Sideways(sq, occupied), strip.Diagonals(sq, occupied)
	origins := [position.KindLimit]strip.Window{
		position.Pawn: PawnOn(by, sq).AttackedFrom, position.Rook: sideways, position.Queen: sideways | diagonals, position.King: strip.KingSteps(sq),
	}
	for w := theirs & (origins[position.Queen] | origins[position.King]); w != 0; w &= w - 1 {
		found |= origins[l.At(w.First(sq)).Kind()] & w & -w
	}
	return found
}

// Attacked reports whether a side attacks the enemy piece on a square.
func (l *Layout) Attacked(sq square, by color) bool {
	up, down := l.Neighbours(sq)
	return Slides(l.At(up), by) || Slides(l.At(down), by) || l.NearAttackers(sq, by, l.Occupied.Around(sq)) != 0
}

// knownThreats is the threats of the position with a key.
type knownThreats struct {
	key uint64
	set strip.Set
}

func (l *Layout) threatsEntry(state *position.State) *knownThreats {
	return &l.threats[uint(state.Ply)%uint(len(l.threats))]
}

// NoteThreats spares Threats its work, given both sides' reach.
func (l *Layout) NoteThreats(state *position.State, reaches *[2]Reach) {
	if !state.InCheck {
		known := l.threatsEntry(state)
		known.key, known.set = state.Key, reaches[state.Turn&1^1].All
	}
}

// Threats returns what the side not to move attacks, seeing through the mover's king.
func (l *Layout) Threats(state *position.State) *strip.Set {
	known := l.threatsEntry(state)
	if known.key != state.Key {
		l.findThreats(state, known)
	}
	return &known.set
}

func (l *Layout) findThreats(state *position.State, known *knownThreats) {
	us, them := state.Turn&1, state.Turn.Other()&1
	l.PawnAttacks(them, &known.set)
	known.set.AddAround(l.Kings[them], strip.KingSteps(l.Kings[them]))
	// Only a slider that gives check can see through the king.
	home, slot := l.Kings[us], uint8(0)
	if state.InCheck {
		slot = l.Lift(position.NewPiece(us, position.King), home)
	}
	for pieces := l.Sliders(them); pieces != 0; pieces &= pieces - 1 {
		l.AddSliderAttacks(&known.set, l.Squares[pieces.First()])
	}
	if state.InCheck {
		l.Put(position.NewPiece(us, position.King), home, slot)
	}
	known.key = state.Key
}

// AddChecks adds the squares from which a rook, and a queen, would attack a king.
func (l *Layout) AddChecks(byRook, byQueen *strip.Set, target square) {
	up, down := l.Neighbours(target)
	near := l.Occupied.Around(target)
	addLaneReach(byRook, target, up, down)
	byRook.AddAround(target, strip.Sideways(target, near))
	*byQueen = *byRook
	byQueen.AddAround(target, strip.Diagonals(target, near))
}
