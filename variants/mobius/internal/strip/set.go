package strip

import "halftwist/position"

// Words is the number of words of a Set that hold squares: 16 ranks to each.
const Words = Squares / 64

// Set holds one bit for each square.
type Set position.SquareSet

// FirstLane masks lane 0 in a word of a Set or in a Window.
const FirstLane = 0x1111111111111111

// before holds, for each rank up to Ranks, the squares of all lower ranks.
var before = func() (table [128][Words]uint64) {
	for sq := range Squares {
		for rank := sq/Lanes + 1; rank <= Ranks; rank++ {
			table[rank][sq/64] |= 1 << (sq % 64)
		}
	}
	return table
}()

// Has reports whether the square is in the set.
func (s *Set) Has(sq Square) bool { return s[sq/64%8]>>(sq%64)&1 != 0 }

// Add puts the square in the set.
func (s *Set) Add(sq Square) { s[sq/64%8] |= 1 << (sq % 64) }

// Toggle adds the square if it is absent, and otherwise removes it.
func (s *Set) Toggle(sq Square) { s[sq/64%8] ^= 1 << (sq % 64) }

// Intersect keeps only the squares that are also in other.
func (s *Set) Intersect(other *Set) {
	for w := range Words {
		s[w] &= other[w]
	}
}

// AddSpan adds the squares of a lane from rank first up to rank last, both
// included, passing from rank 79 to rank 0 if need be.
func (s *Set) AddSpan(lane, first, last int) {
	a, b := &before[first&127], &before[(last+1)&127]
	wraps, mask := uint64((last-first)>>31), uint64(FirstLane)<<(lane&3)
	s[0] |= (a[0] ^ b[0] ^ wraps) & mask
	s[1] |= (a[1] ^ b[1] ^ wraps) & mask
	s[2] |= (a[2] ^ b[2] ^ wraps) & mask
	s[3] |= (a[3] ^ b[3] ^ wraps) & mask
	s[4] |= (a[4] ^ b[4] ^ wraps) & mask
}
