package layout

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
)

// Reach is what one side attacks, and what comes of that.
type Reach struct {
	Pawns strip.Set
	// Sliders is by kind, as are all pairs here: rooks, then queens.
	Sliders [2]strip.Set
	// Pieces leaves out the king, and All does not.
	Pieces, All strip.Set
	// Checks is where the side could give check unattacked.
	Checks [2]strip.Set
	// Shorts holds each slider's ShortReach, by slot.
	Shorts [SlotLimit]strip.Window
	Tally
	// CheckWords has a bit for each word of Checks that is not empty.
	CheckWords [2]uint8
	_          [54]byte // keeps the next one's sets on cache lines
}

// Tally counts squares. A kernel writes it as one word.
type Tally struct {
	// Loose is the side's pawns that nothing guards.
	Loose uint8
	// Hanging and Pressed are the enemy pawns that it attacks and no pawn guards: those
	// with no guard at all, and the others.
	Hanging, Pressed uint8
	// Of the squares round its king, RingAttacks are attacked, Holes are those of them
	// that only the king guards, and Flights are free to go to.
	RingAttacks, Holes, Flights uint8
	// Contacts is where it could check from beside the enemy king, guarded by a second piece.
	Contacts [2]uint8
}

// findReachesGo is FindReaches in plain Go.
func (l *Layout) findReachesGo(reaches *[2]Reach) {
	for c := range color(2) {
		l.findAttacks(c, &reaches[c])
	}
	for us := range color(2) {
		ours, theirs := &reaches[us], &reaches[us^1]
		l.tallyPawns(us, ours, theirs)
		l.findChecks(us, ours, theirs)
	}
	l.tallyRings(reaches)
}

func (l *Layout) findAttacks(us color, r *Reach) {
	l.PawnAttacks(us, &r.Pawns)
	r.Sliders = [2]strip.Set{}
	for pieces := l.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		kind := l.At(sq).Kind()
		up, down := l.Neighbours(sq)
		short := ShortReach(kind, sq, l.Occupied.Around(sq))
		addLaneReach(&r.Sliders[kind&1], sq, up, down)
		r.Sliders[kind&1].AddAround(sq, short)
		r.Shorts[pieces.First()] = short
	}
	for w := range strip.Words {
		pieces := r.Pawns[w] | r.Sliders[0][w] | r.Sliders[1][w]
		r.Pieces[w], r.All[w] = pieces, pieces
	}
	r.All.AddAround(l.Kings[us&1], strip.KingSteps(l.Kings[us&1]))
}

func (l *Layout) tallyPawns(us color, ours, theirs *Reach) {
	var loose, hanging, pressed int
	for w := range strip.Words {
		loose += bits.OnesCount64(l.Pawns[us&1][w] &^ ours.All[w])
		if attacked := l.Pawns[us&1^1][w] & ours.All[w] &^ theirs.Pawns[w]; attacked != 0 {
			hanging += bits.OnesCount64(attacked &^ theirs.All[w])
			pressed += bits.OnesCount64(attacked & theirs.All[w])
		}
	}
	ours.Loose, ours.Hanging, ours.Pressed = uint8(loose), uint8(hanging), uint8(pressed)
}

// tallyRings counts the squares round each king.
func (l *Layout) tallyRings(reaches *[2]Reach) {
	for us := range color(2) {
		ours, theirs, home := &reaches[us], &reaches[us^1], l.Kings[us]
		ring := strip.KingSteps(home)
		attacked := ring & theirs.All.Around(home)
		holes, flights := attacked&^ours.Pieces.Around(home), ring&^attacked&^l.Sides[us].Around(home)
		ours.RingAttacks, ours.Holes, ours.Flights = uint8(attacked.Count()), uint8(holes.Count()), uint8(flights.Count())
		if theirs.Contacts = [2]uint8{}; holes != 0 {
			l.tallyContacts(us^1, theirs, holes)
		}
	}
}

func (l *Layout) tallyContacts(us color, ours *Reach, holes strip.Window) {
	home, target := l.Kings[us&1], l.Kings[us&1^1]
	var steps strip.Set
	steps.AddAround(home, strip.KingSteps(home))
	rooks, queens, others := ours.Sliders[0].Around(target), ours.Sliders[1].Around(target), ours.Pawns.Around(target)|steps.Around(target)
	holes &^= l.Sides[us&1].Around(target)
	byRook, byQueen := holes&rooks&(queens|others)&^strip.Diagonals(target, 0), holes&queens&(rooks|others)
	ours.Contacts = [2]uint8{uint8(byRook.Count()), uint8(byQueen.Count())}
}

func (l *Layout) findChecks(us color, ours, theirs *Reach) {
	ours.Checks, ours.CheckWords = [2]strip.Set{}, [2]uint8{}
	if l.Sliders(us) == 0 {
		return
	}
	l.AddChecks(&ours.Checks[0], &ours.Checks[1], l.Kings[us&1^1])
	for kind := range ours.Checks {
		for w := range strip.Words {
			ours.Checks[kind][w] &= ours.Sliders[kind][w] &^ (theirs.All[w] | l.Sides[us&1][w])
			ours.CheckWords[kind] |= uint8(One(ours.Checks[kind][w] != 0) << w)
		}
	}
}
