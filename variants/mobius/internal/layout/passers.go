package layout

import "halftwist/variants/internal/mobius/strip"

// What lies in a pawn's path.
const (
	Passed = iota
	Unopposed
	Opposed
	Blocked
	PawnPaths
)

// Files holds the pawns of an arc by lane, with an empty lane on either side. A
// pawn's bit is its distance from the back rank of the side being described.
type Files [strip.Lanes + 2]uint64

// PathOf tells what lies in the path of a pawn, so many ranks along one of the Files.
func PathOf(theirs *Files, file, ranks int) int {
	next := uint64(2) << (ranks & 63)
	switch {
	case theirs[file]&next != 0:
		return Blocked
	case theirs[file]&-next != 0:
		return Opposed
	case (theirs[file-1]|theirs[file+1])&-next != 0:
		return Unopposed
	}
	return Passed
}

// PasserEnds classes what is first in a passed pawn's path, and first behind it.
func (l *Layout) PasserEnds(us color, sq square) (inPath, atBack int) {
	entry := PawnOn(us, sq)
	ahead, behind := l.Neighbours(sq)
	if entry.Heading < 0 {
		ahead, behind = behind, ahead
	}
	if strip.Wrap((strip.Rank(ahead)-strip.Rank(sq))*int(entry.Heading)) > strip.Half-int(entry.Advance) {
		ahead = sq
	}
	return l.SeenFrom(sq, ahead, us), l.SeenFrom(sq, behind, us)
}

// Held returns 1 if a pawn cannot step safely.
func (l *Layout) Held(us color, sq square, ours, theirs *Reach) int {
	step := PawnOn(us, sq).Step
	return l.Occupied.Bit(step) | theirs.All.Bit(step)&^ours.All.Bit(step)
}

// NoRace is more moves than any pawn needs.
const NoRace = 2 * strip.Ranks

// Runner is the moves that a side's fastest passer needs, and the same for the
// fastest that the enemy king cannot catch.
type Runner struct{ Fastest, Uncaught int }

// NoRunner is the Runner of a side with no passer.
func NoRunner() Runner { return Runner{NoRace, NoRace} }

// Enter adds a passed pawn to the race.
func (r *Runner) Enter(l *Layout, us color, onMove int, sq square, inPath int) {
	moves := strip.Half - max(int(PawnOn(us, sq).Advance), 2) + One(inPath == OwnKing)
	r.Fastest = min(r.Fastest, moves)
	if strip.Distance(l.Kings[us&1^1], strip.At(strip.Lane(sq), BackRank(us^1))) > moves+1-onMove {
		r.Uncaught = min(r.Uncaught, moves)
	}
}

// WinsRace reports whether a pawn that outruns the king is sure to queen in time
// to stop every other. A race is won either way round the ring.
func (l *Layout) WinsRace(us color, onMove int, ours, theirs Runner) bool {
	return l.Sliders(us^1) == 0 && ours.Uncaught+1-onMove < theirs.Fastest
}
