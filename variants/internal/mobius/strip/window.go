package strip

import "math/bits"

// Window holds the squares within Reach ranks of a centre, in the order of their
// numbers. Every line but the lane ends inside it, because the board is narrow.
type Window uint32

const (
	// Reach is how far a diagonal can run.
	Reach = Lanes - 1

	windowBits = (2*Reach + 1) * Lanes
	centreRank = Reach * Lanes
)

// frame says where in a Set the window round a rank lies: in the high bits of one
// word, from shift up, and in the low bits of the next.
type frame struct {
	high              uint64
	word, next, shift uint8
}

var frames = func() (table [128]frame) {
	for rank := range Ranks {
		start := Wrap(rank-Reach) * Lanes
		table[rank] = frame{^uint64(0) << (start % 64), uint8(start / 64), uint8((start/64 + 1) % Words), uint8(start % 64)}
	}
	return table
}()

// Around returns the part of the set that is near a square.
func (s *Set) Around(centre Square) Window {
	f := &frames[centre/Lanes%128]
	return Window(bits.RotateLeft64(s[f.word%8]&f.high|s[f.next%8]&^f.high, -int(f.shift))) & (1<<windowBits - 1)
}

// AddAround adds the squares of a window.
func (s *Set) AddAround(centre Square, w Window) {
	f := &frames[centre/Lanes%128]
	turned := bits.RotateLeft64(uint64(w), int(f.shift))
	s[f.word%8] |= turned & f.high
	s[f.next%8] |= turned &^ f.high
}

// wrapped maps a square's number plus centreRank, which may be off either end of
// the board, to the square.
var wrapped = func() (table [512]Square) {
	for i := range table {
		table[i] = Square((i - centreRank + Squares) % Squares)
	}
	return table
}()

// First returns the first square of a window that is not empty.
func (w Window) First(centre Square) Square {
	return wrapped[(int(centre&^(Lanes-1))+bits.TrailingZeros32(uint32(w)))%512]
}

// Count returns the number of squares in a window.
func (w Window) Count() int { return bits.OnesCount32(uint32(w)) }

// Offset returns the window of the square that lies some lanes across and some
// ranks along from the centre. It is empty if that is off the board or too far.
func Offset(centre Square, across, along int) Window {
	lane := Lane(centre) + across
	if lane < 0 || lane >= Lanes || along < -Reach || along > Reach {
		return 0
	}
	return 1 << (centreRank + along*Lanes + lane)
}

// WindowOf returns the window of one square, which is empty if it is too far.
func WindowOf(centre, sq Square) Window {
	return 1 << (Wrap(Rank(sq)-Rank(centre)+Reach)*Lanes + Lane(sq)) & (1<<windowBits - 1)
}

// shortRays holds what can be reached without a slide along the lane, from each
// lane. Blockers that cannot matter are masked off, so the tables stay small.
var shortRays = func() (table [Lanes]struct {
	king         Window
	sideways     [1 << Lanes]Window
	above, below [1 << (2 * Lanes)]Window
}) {
	for lane := range Square(Lanes) {
		t := &table[lane]
		for across := -1; across <= 1; across++ {
			t.king |= Offset(lane, across, -1) | Offset(lane, across, 1) | Offset(lane, across, 0)
		}
		t.king &^= Offset(lane, 0, 0)
		for pieces := range Window(len(t.above)) {
			t.sideways[pieces%(1<<Lanes)] = walk(lane, 0, pieces<<centreRank)
			t.above[pieces] = walk(lane, 1, pieces<<(centreRank+Lanes))
			t.below[pieces] = walk(lane, -1, pieces<<Lanes)
		}
	}
	return table
}()

// walk follows the two rays that go left and right while climbing at a slope.
func walk(centre Square, slope int, occupied Window) (seen Window) {
	for _, across := range [...]int{-1, 1} {
		for n := 1; n <= Reach; n++ {
			step := Offset(centre, across*n, slope*n)
			if seen |= step; step&occupied != 0 {
				break
			}
		}
	}
	return seen
}

// KingSteps returns the squares that touch the centre.
func KingSteps(centre Square) Window { return shortRays[centre%Lanes].king }

// Sideways returns what a rook attacks along its rank.
func Sideways(centre Square, occupied Window) Window {
	return shortRays[centre%Lanes].sideways[occupied>>centreRank%(1<<Lanes)]
}

// Diagonals returns what a queen attacks along its diagonals.
func Diagonals(centre Square, occupied Window) Window {
	t := &shortRays[centre%Lanes]
	return t.above[uint8(occupied>>(centreRank+Lanes))] | t.below[uint8(occupied>>Lanes)]
}
