package terms

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

const (
	// A slider also tells a pawn's back from its front.
	ownPawnsBack   = layout.Occupants
	theirPawnsBack = layout.Occupants + 1
	ends           = layout.Occupants + 2

	// A king also tells how near its own pawn is.
	touchingPawn = layout.Occupants
	nearPawn     = layout.Occupants + 1
	covers       = layout.Occupants + 2
)

func describeSliders(l *layout.Layout, list *termList, us color, ours, theirs *layout.Reach) {
	target := l.Kings[us&1^1]
	for pieces := l.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		isQueen := int(l.At(sq) & 1)
		up, down := l.Neighbours(sq)
		list.note(termFaces + isQueen*ends + endOf(l, sq, up, 1, us))
		list.note(termFaces + isQueen*ends + endOf(l, sq, down, -1, us))
		free := ours.Shorts[pieces.First()] &^ (l.Sides[us&1].Around(sq) | theirs.Pawns.Around(sq))
		list.note(termMobility + (2*isQueen+layout.IsEdge(sq))*8 + min(free.Count(), 7))
		list.note(termOutpost + isQueen*advanceBands + int(advanceBand[layout.Advance(us, sq)%64]))
		across := strip.Lane(sq) - strip.Lane(target)
		list.note(termHaunts + (3*isQueen+min(across*across, 2))*gapBands + int(gapBand[strip.Gap(strip.Rank(sq), strip.Rank(target))%64]))
	}
}

func endOf(l *layout.Layout, sq, end square, direction int, us color) int {
	seen, piece := l.SeenFrom(sq, end, us), l.At(end)
	if piece.Kind() == position.Pawn && layout.Heading(piece.Color(), strip.Rank(end)) == direction {
		return ownPawnsBack + layout.One(piece.Color() != us)
	}
	return seen
}

// describeAttacks lists the pieces that a side threatens, and its own that are loose.
func describeAttacks(l *layout.Layout, list *termList, us color, onMove int, ours, theirs *layout.Reach) {
	list.add(termHangingPawns+onMove, int(ours.Hanging))
	list.add(termPressedPawns, int(ours.Hanging+ours.Pressed))
	list.add(termLoosePawns, int(ours.Loose))

	var hanging, harried, loose int
	for pieces := l.Sliders(us.Other()); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		hanging |= ours.All.Bit(sq) &^ theirs.All.Bit(sq)
		harried |= ours.Pawns.Bit(sq) | ours.Sliders[0].Bit(sq)&int(l.At(sq)&1)
	}
	for pieces := l.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		loose += 1 - ours.All.Bit(l.Squares[pieces.First()])
	}
	list.add(termHangingPiece+onMove, hanging)
	list.add(termHarriedPiece+onMove, harried&^hanging)
	list.add(termLoosePieces, loose)
}
