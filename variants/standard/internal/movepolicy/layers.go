package movepolicy

import "unsafe"

// layers holds eight sets of squares.
type layers [8]uint64

// interleave turns the sets into a byte for each square, with a bit for each set.
func (l *layers) interleave() {
	swap := func(a, b, by int, mask uint64) {
		moved := (l[a]>>by ^ l[b]) & mask
		l[a], l[b] = l[a]^moved<<by, l[b]^moved
	}
	const ones, twos, fours = 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f
	swap(0, 1, 1, ones)
	swap(2, 3, 1, ones)
	swap(4, 5, 1, ones)
	swap(6, 7, 1, ones)
	swap(0, 2, 2, twos)
	swap(1, 3, 2, twos)
	swap(4, 6, 2, twos)
	swap(5, 7, 2, twos)
	swap(0, 4, 4, fours)
	swap(1, 5, 4, fours)
	swap(2, 6, 4, fours)
	swap(3, 7, 4, fours)
}

// at returns a square's byte, once the layers are interleaved. They then lie by files.
func (l *layers) at(sq square) uint8 { return (*[64]uint8)(unsafe.Pointer(l))[byFiles[sq&63]&63] }

var byFiles = func() (places [64]uint8) {
	for sq := range places {
		places[sq] = uint8(sq%8*8 + sq/8)
	}
	return places
}()
