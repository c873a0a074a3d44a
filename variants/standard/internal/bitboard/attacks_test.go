package bitboard

import (
	"testing"
)

func TestSlidersMatchAWalk(t *testing.T) {
	check := func(sq square, attacks func(square, uint64) uint64, directions []direction) {
		reach := walk(sq, directions, 0)
		eachSubset(reach, func(blockers uint64) {
			if occupied := blockers | ^reach; attacks(sq, occupied) != walk(sq, directions, occupied) {
				t.Fatalf("square %d with blockers %#x", sq, blockers)
			}
		})
	}
	for sq := range square(64) {
		check(sq, RookAttacks, straight)
		check(sq, BishopAttacks, diagonal)
	}
}

func eachSubset(set uint64, do func(subset uint64)) {
	for subset := set; subset != 0; subset = (subset - 1) & set {
		do(subset)
	}
	do(0)
}
