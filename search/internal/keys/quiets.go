package keys

import "halftwist/position"

// A key is a move's score above its index, so that the greatest key finds both.
const (
	IndexBits = 11
	IndexMask = 1<<IndexBits - 1
)

const (
	// Regions bounds the squares that histories tell apart, since some grow with their square.
	Regions = 128
	// SlotLimit is a power of two above every slot: a piece arriving in a region.
	SlotLimit = 2048
	// Butterflies is the size of one side's butterfly history.
	Butterflies = (2 * Regions) * (2 * Regions)
)

// Histories is what the quiet moves of one position are scored by.
type Histories struct {
	Butterfly *[Butterflies]int16
	// One, Two and Four are the continuation histories after the moves of so many plies ago.
	One, Two, Four *[SlotLimit]int16
	// Pawns is the pawn history: how each slot has fared with the same pawns.
	Pawns     *[SlotLimit]int16
	FirstSlot *[position.PieceLimit]uint16
	Threats   *position.SquareSet
	// PolicyWorth weighs the board's ratings.
	PolicyWorth int32
}

// Butterfly places a move by its two regions, and by whether the opponent attacks either square.
func Butterfly(m position.Move, threats *position.SquareSet) uint {
	return end(m.From(), threats)*2*Regions + end(m.To(), threats)
}

func end(sq position.Square, threats *position.SquareSet) uint {
	return uint(sq)%Regions*2 + uint(threats.Bit(sq))
}

func (h *Histories) scoreGo(moves []position.Move, ratings, keys []int32) {
	ratings, keys = ratings[:len(moves)], keys[:len(moves)]
	for i, m := range moves {
		slot := (h.FirstSlot[m.Mover()] + uint16(m.To()%Regions)) % SlotLimit
		score := int32(h.One[slot]) + int32(h.Two[slot]) + int32(h.Four[slot])/2 + ratings[i]*h.PolicyWorth
		score += int32(h.Butterfly[Butterfly(m, h.Threats)%Butterflies]) + int32(h.Pawns[slot]-h.Pawns[slot]>>2)
		keys[i] = score<<IndexBits | int32(i)
	}
}
