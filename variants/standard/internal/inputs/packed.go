package inputs

import (
	"encoding/binary"
	"math/bits"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// packedSize has the occupied squares, and a nibble for each piece in their order.
const packedSize = 8 + 32/2

// AppendPacked appends a position as training data keeps it, turned so that White is to move.
func AppendPacked(data []byte, b *bb.Placement, turn color) []byte {
	var packed [packedSize]byte
	occupied := b.Occupied()
	if turn == position.Black {
		occupied = bits.ReverseBytes64(occupied)
	}
	binary.LittleEndian.PutUint64(packed[:], occupied)
	for i := 0; occupied != 0; i, occupied = i+1, occupied&(occupied-1) {
		piece := b.Mailbox[(bb.First(occupied)^56*square(turn))&63]
		packed[8+i/2%16] |= (byte(piece) ^ byte(turn)<<3) << (i % 2 * 4)
	}
	return append(data, packed[:]...)
}

// unpack fills an empty snapshot, and reports whether the position is possible.
func (s *snapshot) unpack(packed []byte) bool {
	if len(packed) != packedSize {
		return false
	}
	occupied := binary.LittleEndian.Uint64(packed)
	pieces, more := binary.LittleEndian.Uint64(packed[8:]), binary.LittleEndian.Uint64(packed[16:])
	const realPieces = 0x7e7e
	seen := 0
	for set := occupied; set != 0; set &= set - 1 {
		s.Put(position.Piece(pieces&15), bb.First(set))
		seen |= 1 << (pieces & 15)
		pieces, more = pieces>>4|more<<60, more>>4
	}
	pawns := s.Of(position.White, position.Pawn) | s.Of(position.Black, position.Pawn)
	return seen&^realPieces == 0 && pawns&bb.LastRanks == 0 &&
		bits.OnesCount64(s.Of(position.White, position.King)) == 1 && bits.OnesCount64(s.Of(position.Black, position.King)) == 1
}
