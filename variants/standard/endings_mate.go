package standard

import (
	"math/bits"

	"halftwist/position"
)

// leastMopUp lies above nearly every estimate, so that the last defender gets taken.
const leastMopUp = 7000

// mopUp scores a bare king's sure loss by how near the mate looks.
func (b *Board) mopUp(strong color) int {
	const (
		mostMaterial  = 4000
		perSquareLost = 12
		perKingStep   = 40
		perEdgeStep   = 60
	)
	king, prey := b.king(strong), b.king(strong.Other())
	files, ranks := steps(king, prey)
	file, rank := int(prey%8), int(prey/8)
	return leastMopUp + min(b.material(strong), mostMaterial) + perKingStep*(14-files-ranks) +
		perSquareLost*(64-bits.OnesCount64(b.pen(strong))) + perEdgeStep*(max(3-file, file-4)+max(3-rank, rank-4))
}

// pen returns the squares that a bare king could walk to if nothing else moved.
func (b *Board) pen(strong color) uint64 {
	prey := b.side(strong.Other())
	guarded := pawnSpan(strong, b.of(strong, position.Pawn))
	for set := b.side(strong) &^ b.of(strong, position.Pawn); set != 0; set &= set - 1 {
		guarded |= attacksOf(b.squares[first(set)], first(set), b.side(strong))
	}
	for pen := prey; ; {
		wider := pen | neighbours(pen)&^guarded
		if wider == pen {
			return pen
		}
		pen = wider
	}
}
