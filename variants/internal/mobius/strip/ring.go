package strip

import "math/bits"

// Ring holds one bit for each rank. It is a struct, not an array, so that the
// compiler keeps it in registers.
type Ring struct{ lo, hi uint64 }

// above holds, for each rank, the ranks with a higher number.
var above = func() (table [128]Ring) {
	for rank := Ranks - 2; rank >= 0; rank-- {
		table[rank] = table[rank+1].Or(RingOf(rank + 1))
	}
	return table
}()

// RingOf returns the ring of one rank.
func RingOf(rank int) Ring {
	bit, high := uint64(1)<<(rank&63), -uint64(rank>>6)
	return Ring{bit &^ high, bit & high}
}

// Or returns the union of two rings.
func (r Ring) Or(s Ring) Ring { return Ring{r.lo | s.lo, r.hi | s.hi} }

// And returns the intersection of two rings.
func (r Ring) And(s Ring) Ring { return Ring{r.lo & s.lo, r.hi & s.hi} }

// AndNot returns the ranks of r that are not in s.
func (r Ring) AndNot(s Ring) Ring { return Ring{r.lo &^ s.lo, r.hi &^ s.hi} }

// Xor returns the ranks that are in just one of two rings.
func (r Ring) Xor(s Ring) Ring { return Ring{r.lo ^ s.lo, r.hi ^ s.hi} }

// Lowest returns the lowest rank of a ring that is not empty.
func (r Ring) Lowest() int {
	n := bits.TrailingZeros64(r.lo)
	return n + bits.TrailingZeros64(r.hi)&-(n>>6)
}

// Highest returns the highest rank of a ring that is not empty.
func (r Ring) Highest() int {
	n := bits.Len64(r.hi)
	return n + 63 + (bits.Len64(r.lo)-64)&((n-1)>>31)
}

// orElse returns r, or s if r is empty, without a branch.
func (r Ring) orElse(s Ring) Ring {
	all := r.lo | r.hi
	empty := (all|-all)>>63 - 1
	return Ring{r.lo | s.lo&empty, r.hi | s.hi&empty}
}

// Neighbours returns the ranks of the ring that are met first going up and going
// down from a rank. Both are that rank itself if the ring holds no other.
func (r Ring) Neighbours(rank int) (up, down int) {
	self := RingOf(rank)
	higher := r.And(above[rank&127])
	lower := r.Xor(higher).AndNot(self)
	r = r.Or(self)
	return higher.orElse(r).Lowest(), lower.orElse(r).Highest()
}
