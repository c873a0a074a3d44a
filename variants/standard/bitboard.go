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
