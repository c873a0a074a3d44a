package standard

import (
	"math/bits"

	"halftwist/position"
)

type (
	square = position.Square
	move   = position.Move
	color  = position.Color
)

const (
	fileA        uint64 = 0x0101010101010101
	fileH               = fileA << 7
	rank1        uint64 = 0xff
	rank3               = rank1 << 16
	rank6               = rank1 << 40
	rank8               = rank1 << 56
	lastRanks           = rank1 | rank8
	lightSquares uint64 = 0x55aa55aa55aa55aa
)

func bit(sq square) uint64 { return 1 << (sq & 63) }

// first returns the lowest square of a set that is not empty.
func first(set uint64) square { return square(bits.TrailingZeros64(set)) & 63 }

func several(set uint64) bool { return set&(set-1) != 0 }

func homeRank(c color) uint64 { return rank1 << (56 * (c & 1)) }

// pawnStep is the difference in square number of one step forward.
func pawnStep(c color) int { return 8 - 16*int(c) }

// shift moves a set by a difference in square number. No square may leave the
// board, since it would come back on the other side.
func shift(set uint64, by int) uint64 { return bits.RotateLeft64(set, by) }

// pawnSpan returns all squares that a side's pawns attack.
func pawnSpan(c color, pawns uint64) uint64 {
	return shift(pawns&^fileA>>1|pawns&^fileH<<1, pawnStep(c))
}

// some is 1 unless the set is empty.
func some(set uint64) uint8 {
	if set != 0 {
		return 1
	}
	return 0
}

func has(set uint64, sq square) uint8 { return some(set & bit(sq)) }

// layers holds eight sets of squares.
type layers [8]uint64

// interleave turns the sets into a byte for each square, with a bit for each set.
func (l *layers) interleave() {
	swap := func(a, b, by int, mask uint64) {
		moved := (l[a]>>by ^ l[b]) & mask
		l[a], l[b] = l[a]^moved<<by, l[b]^moved
	}
	const ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	swap(0, 1, 1, ones)
	swap(2, 3, 1, ones)
	swap(4, 5, 1, ones)
	swap(6, 7, 1, ones)
	swap(0, 2, 2, twos)
	swap(1, 3, 2, twos)
	swap(4, 6, 2, twos)
	swap(5, 7, 2, twos)
	swap(0, 4, 4, fours)
	swap(1, 5, 4, fours)
	swap(2, 6, 4, fours)
	swap(3, 7, 4, fours)
}

// at returns a square's byte, once the layers are interleaved.
func (l *layers) at(sq square) uint8 { return uint8(l[sq&7] >> (sq & 56)) }
