package bitboard

import (
	"math/bits"

	"halftwist/position"
)

type (
	square = position.Square
	color  = position.Color
)

// Sets of squares.
const (
	FileA        uint64 = 0x0101010101010101
	FileH               = FileA << 7
	Rank1        uint64 = 0xff
	Rank3               = Rank1 << 16
	Rank6               = Rank1 << 40
	Rank8               = Rank1 << 56
	LastRanks           = Rank1 | Rank8
	LightSquares uint64 = 0x55aa55aa55aa55aa
)

// Bit returns the set of one square.
func Bit(sq square) uint64 { return 1 << (sq & 63) }

// First returns the lowest square of a set that is not empty.
func First(set uint64) position.Square { return square(bits.TrailingZeros64(set)) & 63 }

// Several reports whether a set has more than one square.
func Several(set uint64) bool { return set&(set-1) != 0 }

// HomeRank returns the rank of a side's king at the start.
func HomeRank(c color) uint64 { return Rank1 << (56 * (c & 1)) }

// PawnStep is the difference in square number of one step forward.
func PawnStep(c color) int { return 8 - 16*int(c) }

// Shift moves a set by a difference in square number. No square may leave the
// board, since it would come back on the other side.
func Shift(set uint64, by int) uint64 { return bits.RotateLeft64(set, by) }

// PawnSpan returns all squares that a side's pawns attack.
func PawnSpan(c color, pawns uint64) uint64 {
	return Shift(pawns&^FileA>>1|pawns&^FileH<<1, PawnStep(c))
}

// Some is 1 unless the set is empty.
func Some(set uint64) uint8 {
	if set != 0 {
		return 1
	}
	return 0
}

// Has is 1 if the square is in the set.
func Has(set uint64, sq square) uint8 { return Some(set & Bit(sq)) }

// Relative returns a square as it would be if the side were White.
func Relative(c color, sq square) position.Square { return sq ^ 56*square(c&1) }

// Steps returns the files and the ranks between two squares.
func Steps(a, b square) (files, ranks int) {
	files, ranks = int(a%8)-int(b%8), int(a/8)-int(b/8)
	return max(files, -files), max(ranks, -ranks)
}

// Distance counts a king's moves between two squares.
func Distance(a, b square) int {
	files, ranks := Steps(a, b)
	return max(files, ranks)
}

// Neighbours returns the squares from which a king can step into a set.
func Neighbours(set uint64) uint64 {
	beside := set&^FileA>>1 | set&^FileH<<1
	return beside | (set|beside)<<8 | (set|beside)>>8
}

// OneColored reports whether all squares of a set have the same colour.
func OneColored(set uint64) bool { return set&LightSquares == 0 || set&^LightSquares == 0 }
