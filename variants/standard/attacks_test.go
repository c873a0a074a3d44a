package standard

import "testing"

func TestMagicsHaveNoHarmfulCollision(t *testing.T) {
	check := func(sq square, m *magic, directions []direction) {
		for blockers := m.mask; blockers != 0; blockers = (blockers - 1) & m.mask {
			if occupied := blockers | ^m.mask; sliderAttacks[m.slot(occupied)] != walk(sq, directions, occupied) {
				t.Fatalf("%s with blockers %#x", name(sq), blockers)
			}
		}
	}
	for sq := range square(64) {
		check(sq, &rookMagics[sq], straight)
		check(sq, &bishopMagics[sq], diagonal)
	}
}
