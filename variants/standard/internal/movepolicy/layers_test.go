package movepolicy

import (
	"math/rand/v2"
	"testing"

	bb "halftwist/variants/standard/internal/bitboard"
)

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
			if bytes.at(sq)>>i&1 != bb.Has(set, sq) {
				t.Fatalf("square %d has the byte %08b, which is wrong about set %d", sq, bytes.at(sq), i)
			}
		}
	}
}
