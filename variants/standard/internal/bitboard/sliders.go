package bitboard

import "math/bits"

// Sliders' attacks are worked out by subtraction ("hyperbola quintessence"). Magic
// tables are slower in a search, where the network's rows keep them out of the cache.

// diagonals holds both of each square's, without the square itself.
var diagonals [64]struct{ rising, falling uint64 }

// The tables are filled once, at start-up.
var (
	// rankAttacks is for rank 1, by the rook's file and the blockers on the six inner squares.
	rankAttacks [8][64]uint8
	// RookReach and BishopReach are the attacks on an empty board.
	RookReach   [64]uint64
	BishopReach [64]uint64
)

// RookAttacks returns what a rook reaches, up to the first occupied square each way.
func RookAttacks(sq square, occupied uint64) uint64 {
	file, rank := sq&7, sq&56
	return uint64(rankAttacks[file][occupied>>rank>>1&63])<<rank | along(FileA<<file^Bit(sq), Bit(sq), occupied)
}

// BishopAttacks is like RookAttacks.
func BishopAttacks(sq square, occupied uint64) uint64 {
	d := &diagonals[sq&63]
	return along(d.rising, Bit(sq), occupied) | along(d.falling, Bit(sq), occupied)
}

// along returns a slider's attacks on the rest of a line with at most one square to a rank.
// Subtracting it flips the bits up to the first blocker, and upside down those below it.
func along(line, slider, occupied uint64) uint64 {
	blockers := occupied & line
	return (blockers - slider ^ bits.ReverseBytes64(bits.ReverseBytes64(blockers)-bits.ReverseBytes64(slider))) & line
}

func fillSliders() {
	for file := range square(8) {
		for inner := range uint64(64) {
			rankAttacks[file][inner] = uint8(walk(file, straight, inner<<1))
		}
	}
	for sq := range square(64) {
		RookReach[sq], BishopReach[sq] = walk(sq, straight, 0), walk(sq, diagonal, 0)
		for set := BishopReach[sq]; set != 0; set &= set - 1 {
			if to := First(set); (to > sq) == (to%8 > sq%8) {
				diagonals[sq].rising |= Bit(to)
			}
		}
		diagonals[sq].falling = BishopReach[sq] &^ diagonals[sq].rising
	}
}
