package mobius

import "halftwist/variants/internal/mobius/strip"

// What lies in a pawn's path.
const (
	passed = iota
	unopposed
	opposed
	blocked
	pawnPaths
)

// files holds the pawns of an arc by lane, with an empty lane on either side. A
// pawn's bit is its distance from the back rank of the side being described.
type files [strip.Lanes + 2]uint64

func pathOf(theirs *files, file, ranks int) int {
	next := uint64(2) << (ranks & 63)
	switch {
	case theirs[file]&next != 0:
		return blocked
	case theirs[file]&-next != 0:
		return opposed
	case (theirs[file-1]|theirs[file+1])&-next != 0:
		return unopposed
	}
	return passed
}

// passerEnds classes what is first in a passed pawn's path, and first behind it.
func (l *layout) passerEnds(us color, sq square) (inPath, atBack int) {
	entry := pawnOn(us, sq)
	ahead, behind := l.neighbours(sq)
	if entry.heading < 0 {
		ahead, behind = behind, ahead
	}
	if strip.Wrap((strip.Rank(ahead)-strip.Rank(sq))*int(entry.heading)) > strip.Half-int(entry.advance) {
		ahead = sq
	}
	return l.seenFrom(sq, ahead, us), l.seenFrom(sq, behind, us)
}

// held returns 1 if a pawn cannot step safely.
func (l *layout) held(us color, sq square, ours, theirs *reach) int {
	step := pawnOn(us, sq).step
	return l.occupied.Bit(step) | theirs.all.Bit(step)&^ours.all.Bit(step)
}

// noRace is more moves than any pawn needs.
const noRace = 2 * strip.Ranks

// runner is the moves that a side's fastest passer needs, and the same for the
// fastest that the enemy king cannot catch.
type runner struct{ fastest, uncaught int }

// enter adds a passed pawn to the race.
func (r *runner) enter(l *layout, us color, onMove int, sq square, inPath int) {
	moves := strip.Half - max(int(pawnOn(us, sq).advance), 2) + one(inPath == ownKing)
	r.fastest = min(r.fastest, moves)
	if strip.Distance(l.kings[us&1^1], strip.At(strip.Lane(sq), backRank(us^1))) > moves+1-onMove {
		r.uncaught = min(r.uncaught, moves)
	}
}

// winsRace reports whether a pawn that outruns the king is sure to queen in time
// to stop every other. A race is won either way round the ring.
func (l *layout) winsRace(us color, onMove int, ours, theirs runner) bool {
	return l.sliders(us^1) == 0 && ours.uncaught+1-onMove < theirs.fastest
}
