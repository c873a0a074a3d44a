package standard

import (
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

const returnSlots = 1 << 13

// reversible is a move that can be played back, and what it does to the key.
type reversible struct {
	key      uint64
	from, to square
}

// returns holds every reversible move by its key, as a cuckoo table: a key is
// in one of two slots.
var returns [returnSlots]reversible

func returnSlotsOf(key uint64) (uint64, uint64) { return key % returnSlots, key >> 16 % returnSlots }

func init() {
	for piece := range position.Piece(position.PieceLimit) {
		if piece.Kind() < position.Knight || piece.Kind() > position.King {
			continue
		}
		for from := range square(64) {
			for set := bb.AttacksOf(piece, from, 0) & (bb.Bit(from) - 1); set != 0; set &= set - 1 {
				to := bb.First(set)
				insertReturn(reversible{pieceKey(piece, from) ^ pieceKey(piece, to) ^ keys.blackToMove, from, to})
			}
		}
	}
}

func insertReturn(entry reversible) {
	for slot, _ := returnSlotsOf(entry.key); entry.key != 0; {
		returns[slot], entry = entry, returns[slot]
		one, other := returnSlotsOf(entry.key)
		slot ^= one ^ other
	}
}

// CanRepeat implements position.Position.
func (b *Board) CanRepeat(ply int) bool {
	state := b.State()
	// theirs sums the opponent's moves, which must cancel out for ours to matter.
	var theirs uint64
	for ago, later := 1, state.Key; ago < ply && ago <= int(state.Reversible); ago += 2 {
		if ago > 1 {
			later = b.KeyAgo(ago - 1)
		}
		earlier := b.KeyAgo(ago)
		theirs ^= later ^ earlier ^ keys.blackToMove
		if theirs == 0 && b.canReturn(state.Key^earlier) {
			return true
		}
	}
	return false
}

func (b *Board) canReturn(difference uint64) bool {
	one, other := returnSlotsOf(difference)
	entry := returns[one]
	if entry.key != difference {
		entry = returns[other]
	}
	return entry.key == difference && bb.Between[entry.from&63][entry.to&63]&b.pieces.Occupied() == 0
}
