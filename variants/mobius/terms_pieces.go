package mobius

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// What a piece sees first along a lane.
const (
	ownPawn = iota
	ownSlider
	ownKing
	theirPawn
	theirSlider
	theirKing
	nothing
	occupants

	// A slider also tells a pawn's back from its front.
	ownPawnsBack   = occupants
	theirPawnsBack = occupants + 1
	sights         = occupants + 2

	// A king also tells how near his own pawn is.
	touchingPawn = occupants
	nearPawn     = occupants + 1
	covers       = occupants + 2
)

var occupantOf = [position.PieceLimit]uint8{
	0: nothing, pawn: ownPawn, rook: ownSlider, queen: ownSlider, king: ownKing,
	8 | pawn: theirPawn, 8 | rook: theirSlider, 8 | queen: theirSlider, 8 | king: theirKing,
}

// seenFrom classes the piece at one of the ends of a square's lane.
func (l *layout) seenFrom(sq, end square, us color) int {
	if end == sq {
		return nothing
	}
	return int(occupantOf[(l.at(end)^piece(us)<<3)%position.PieceLimit])
}

func (l *layout) describeSliders(list *termList, us color, ours, theirs *reach) {
	target := l.kings[us&1^1]
	for pieces := l.sliders(us); pieces != 0; pieces &= pieces - 1 {
		sq := l.squares[pieces.first()]
		isQueen := int(l.at(sq) & 1)
		up, down := l.neighbours(sq)
		list.note(termFaces + isQueen*sights + l.sight(sq, up, 1, us))
		list.note(termFaces + isQueen*sights + l.sight(sq, down, -1, us))
		free := ours.shorts[pieces.first()] &^ (l.sides[us&1].Around(sq) | theirs.pawns.Around(sq))
		list.note(termMobility + (2*isQueen+isEdge(sq))*8 + min(free.Count(), 7))
		list.note(termOutpost + isQueen*advanceBands + int(advanceBand[advance(us, sq)%64]))
		across := strip.Lane(sq) - strip.Lane(target)
		list.note(termHaunts + (3*isQueen+min(across*across, 2))*gapBands + int(gapBand[strip.Gap(strip.Rank(sq), strip.Rank(target))%64]))
	}
}

func (l *layout) sight(sq, end square, direction int, us color) int {
	seen, piece := l.seenFrom(sq, end, us), l.at(end)
	if piece.Kind() == pawn && heading(piece.Color(), strip.Rank(end)) == direction {
		return ownPawnsBack + one(piece.Color() != us)
	}
	return seen
}

// describeAttacks lists the pieces that a side threatens, and its own that are loose.
func (l *layout) describeAttacks(list *termList, us color, onMove int, ours, theirs *reach) {
	var hanging, pressed, loose int
	for w := range strip.Words {
		attacked := l.pawns[us&1^1][w] & ours.all[w]
		hanging += bits.OnesCount64(attacked &^ theirs.all[w])
		pressed += bits.OnesCount64(attacked &^ theirs.pawns[w])
		loose += bits.OnesCount64(l.pawns[us&1][w] &^ ours.all[w])
	}
	list.add(termHangingPawns+onMove, hanging)
	list.add(termPressedPawns, pressed)
	list.add(termLoosePawns, loose)

	hanging, loose = 0, 0
	harried := 0
	for pieces := l.sliders(us.Other()); pieces != 0; pieces &= pieces - 1 {
		sq := l.squares[pieces.first()]
		hanging |= ours.all.Bit(sq) &^ theirs.all.Bit(sq)
		harried |= ours.pawns.Bit(sq) | ours.sliders[0].Bit(sq)&int(l.at(sq)&1)
	}
	for pieces := l.sliders(us); pieces != 0; pieces &= pieces - 1 {
		loose += 1 - ours.all.Bit(l.squares[pieces.first()])
	}
	list.add(termHangingPiece+onMove, hanging)
	list.add(termHarriedPiece+onMove, harried&^hanging)
	list.add(termLoosePieces, loose)
}
