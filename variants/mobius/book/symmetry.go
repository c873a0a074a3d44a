package book

import (
	"hash/maphash"
	"slices"

	"halftwist/position"
	"halftwist/variants/mobius"
	"halftwist/variants/mobius/internal/strip"
)

// key is the same for positions that are images of each other. No file holds one.
type key uint64

var keySeed = maphash.MakeSeed()

// keyOf looks from the mover's side, and takes the least of the four reflections
// that keep every pawn's heading and its distance from promotion.
func keyOf(board *mobius.Board) key {
	mover := board.State().Turn
	var sums [4]uint64
	for _, man := range board.AppendMen(nil) {
		piece := position.NewPiece(man.Piece.Color()^mover, man.Piece.Kind())
		lane, rank := strip.Lane(man.Square), strip.Wrap(strip.Rank(man.Square)+strip.Half*int(mover))
		otherLane, otherRank := strip.Lanes-1-lane, strip.Wrap(-rank)
		for i, sq := range [...]position.Square{strip.At(lane, rank), strip.At(otherLane, rank), strip.At(lane, otherRank), strip.At(otherLane, otherRank)} {
			sums[i] ^= maphash.Comparable(keySeed, position.Placed{Piece: piece, Square: sq})
		}
	}
	return key(slices.Min(sums[:]))
}

func keyAfter(board *mobius.Board, m position.Move) key {
	position.Play(board, m)
	defer board.Unmake(m)
	return keyOf(board)
}
