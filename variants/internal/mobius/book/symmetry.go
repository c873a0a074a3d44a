package book

import (
	"math/rand/v2"
	"slices"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius"
)

// key is the same for positions that are images of each other. No file holds one.
type key uint64

var pieceKeys = func() (keys [position.PieceLimit][strip.Squares]uint64) {
	random := rand.NewPCG(1, 1)
	for piece := range keys {
		for sq := range keys[piece] {
			keys[piece][sq] = random.Uint64()
		}
	}
	return keys
}()

// keyOf looks from the mover's side, and takes the least of the four reflections
// that keep every pawn's heading and its distance from promotion.
func keyOf(board *mobius.Board) key {
	mover := board.State().Turn
	var sums [4]uint64
	for _, placed := range board.AppendPieces(make([]position.Placed, 0, 24)) {
		piece := position.NewPiece(placed.Piece.Color()^mover, placed.Piece.Kind())
		lane, rank := strip.Lane(placed.Square), strip.Wrap(strip.Rank(placed.Square)+strip.Half*int(mover))
		otherLane, otherRank := strip.Lanes-1-lane, strip.Wrap(-rank)
		for i, sq := range [...]position.Square{strip.At(lane, rank), strip.At(otherLane, rank), strip.At(lane, otherRank), strip.At(otherLane, otherRank)} {
			sums[i] ^= pieceKeys[piece][sq]
		}
	}
	return key(slices.Min(sums[:]))
}

func keyAfter(board *mobius.Board, m position.Move) key {
	position.Play(board, m)
	defer board.Unmake(m)
	return keyOf(board)
}
