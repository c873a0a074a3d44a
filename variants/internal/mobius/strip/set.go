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

// Bit returns 1 if the square is in the set, and otherwise 0.
func (s *Set) Bit(sq Square) int { return int(s[sq/64%8] >> (sq % 64) & 1) }

// Beyond returns word w of the set after moving every square n ranks up, and also
// n ranks down, for n from 1 to 15.
func (s *Set) Beyond(w, n int) uint64 {
	shift := uint(n*Lanes) % 64
	return s[w%8]<<shift | s[(w+Words-1)%Words]>>(-shift%64) | s[w%8]>>shift | s[(w+1)%Words]<<(-shift%64)
}

// WholeRanks returns the ranks of a word that hold any square.
func WholeRanks(word uint64) uint64 {
	word |= word >> 2
	return (word | word>>1) & FirstLane * (1<<Lanes - 1)
}

// Aside returns the squares n lanes to the left and right of those in a word.
func Aside(word uint64, n uint) uint64 {
	firstLanes := FirstLane * (uint64(1)<<n - 1)
	return word&^firstLanes>>n | word<<n&^firstLanes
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
