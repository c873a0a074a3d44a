// Package dataset stores labelled chess positions: a folder of shards, each
// shuffled as it is written, so that blocks drawn at random from all of them
// make a well-mixed batch without the set ever being in memory.
package dataset

import (
	"encoding/binary"
	"math"
	"math/bits"

	"halftwist/position"
	"halftwist/variants/standard"
)

// Record is a position and its label, turned so that White is to move: the
// occupied squares, a position.Piece nibble for each in order, the score, the
// game's result, and a spare zero byte.
type Record [28]byte

const (
	menAt    = 8
	scoreAt  = 24
	resultAt = 26
)

// NewRecord labels a position with the mover's score, in eval.Scale's units.
func NewRecord(board *standard.Board, score int) (r Record) {
	occupied, turn := board.Occupied(), board.State().Turn
	if turn == position.Black {
		occupied = bits.ReverseBytes64(occupied)
	}
	binary.LittleEndian.PutUint64(r[:], occupied)
	for i := 0; occupied != 0; i, occupied = i+1, occupied&(occupied-1) {
		man := board.PieceAt(position.Square(bits.TrailingZeros64(occupied) ^ 56*int(turn)))
		r[menAt+i/2%16] |= (byte(man) ^ byte(turn)<<3) << (i % 2 * 4)
	}
	binary.LittleEndian.PutUint16(r[scoreAt:], uint16(min(max(score, -math.MaxInt16), math.MaxInt16)))
	return r
}

// Occupied returns the squares of the men.
func (r *Record) Occupied() uint64 { return binary.LittleEndian.Uint64(r[:]) }

// Men returns the men's nibbles: the first sixteen, then the rest.
func (r *Record) Men() (low, high uint64) {
	return binary.LittleEndian.Uint64(r[menAt:]), binary.LittleEndian.Uint64(r[menAt+8:])
}

// Score returns the label.
func (r *Record) Score() int { return int(int16(binary.LittleEndian.Uint16(r[scoreAt:]))) }

// SetResult records what the mover went on to score in the game.
func (r *Record) SetResult(share position.Share) { r[resultAt] = byte(share) + 1 }

// Result returns what the mover went on to score, if that is known.
func (r *Record) Result() (share position.Share, known bool) {
	share = position.Share(r[resultAt] - 1)
	return share, share <= position.Win
}
