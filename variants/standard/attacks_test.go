package standard

import (
	"math/rand/v2"
	"testing"
)

func TestSlidersMatchAWalk(t *testing.T) {
	check := func(sq square, attacks func(square, uint64) uint64, directions []direction) {
		reach := walk(sq, directions, 0)
		eachSubset(reach, func(blockers uint64) {
			if occupied := blockers | ^reach; attacks(sq, occupied) != walk(sq, directions, occupied) {
				t.Fatalf("%s with blockers %#x", name(sq), blockers)
			}
		})
	}
	for sq := range square(64) {
		check(sq, rookAttacks, straight)
		check(sq, bishopAttacks, diagonal)
	}
}

func TestLayersGiveEachSquareItsByte(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var sets layers
	for i := range sets {
		sets[i] = random.Uint64()
	}
	bytes := sets
	bytes.interleave()
	for sq := range square(64) {
		for i, set := range sets {
			if bytes.at(sq)>>i&1 != has(set, sq) {
				t.Fatalf("square %d has the byte %08b, which is wrong about set %d", sq, bytes.at(sq), i)
			}
		}
	}
}
