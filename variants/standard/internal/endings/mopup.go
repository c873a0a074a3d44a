package endings

import (
	"math/bits"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// leastMopUp lies above nearly every estimate, so that the last defender gets taken.
const leastMopUp = 7000

// mopUp scores a bare king's sure loss by how near the mate looks.
func (b *board) mopUp(strong color) int {
	const (
		mostMaterial  = 4000
		perSquareLost = 12
		perKingStep   = 40
		perEdgeStep   = 60
	)
	king, prey := b.King(strong), b.King(strong.Other())
	files, ranks := bb.Steps(king, prey)
	file, rank := int(prey%8), int(prey/8)
	return leastMopUp + min(b.Material(strong, b.values), mostMaterial) + perKingStep*(14-files-ranks) +
		perSquareLost*(64-bits.OnesCount64(b.pen(strong))) + perEdgeStep*(max(3-file, file-4)+max(3-rank, rank-4))
}

// pen returns the squares that a bare king could walk to if nothing else moved.
func (b *board) pen(strong color) uint64 {
	prey := b.Side(strong.Other())
	guarded := bb.PawnSpan(strong, b.Of(strong, position.Pawn))
	for set := b.Side(strong) &^ b.Of(strong, position.Pawn); set != 0; set &= set - 1 {
		guarded |= bb.AttacksOf(b.Mailbox[bb.First(set)], bb.First(set), b.Side(strong))
	}
	for pen := prey; ; {
		wider := pen | bb.Neighbours(pen)&^guarded
		if wider == pen {
			return pen
		}
		pen = wider
	}
}
