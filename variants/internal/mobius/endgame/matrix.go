package endgame

import (
	"math/bits"

	"halftwist/variants/internal/mobius/strip"
)

// row holds one bit for each square of the last free piece.
type row [strip.Words]uint64

// matrix is a set of positions: the rows of one frame, or of several in turn.
type matrix []row

const lastLane = strip.FirstLane << (strip.Lanes - 1)

func (r *row) has(bit int) bool { return r[bit/64]>>(bit%64)&1 != 0 }
func (r *row) add(bit int)      { r[bit/64] |= 1 << (bit % 64) }
func (r *row) remove(bit int)   { r[bit/64] &^= 1 << (bit % 64) }
func (r *row) empty() bool      { return r[0]|r[1]|r[2]|r[3]|r[4] == 0 }

func (r *row) count() (n int) {
	for _, word := range r {
		n += bits.OnesCount64(word)
	}
	return n
}

func (r *row) include(other *row) {
	r[0] |= other[0]
	r[1] |= other[1]
	r[2] |= other[2]
	r[3] |= other[3]
	r[4] |= other[4]
}

// rotate moves every square one rank up for a positive direction, else down.
func (r *row) rotate(direction int) {
	const up, down = strip.Lanes, 64 - strip.Lanes
	a, b, c, d, e := r[0], r[1], r[2], r[3], r[4]
	if direction > 0 {
		r[0], r[1], r[2], r[3], r[4] = a<<up|e>>down, b<<up|a>>down, c<<up|b>>down, d<<up|c>>down, e<<up|d>>down
	} else {
		r[0], r[1], r[2], r[3], r[4] = a>>up|b<<down, b>>up|c<<down, c>>up|d<<down, d>>up|e<<down, e>>up|a<<down
	}
}

// undo applies the inverse of a symmetry whose origin is within a rank of 0.
func (r *row) undo(s symmetry) {
	if s.mirror {
		for w, word := range r {
			const odd, upper = 0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc
			word = word&odd>>1 | word<<1&odd
			r[w] = word&upper>>2 | word<<2&upper
		}
	}
	if s.reflect {
		was := *r
		for w, word := range was {
			const upper = 0xf0f0f0f0f0f0f0f0
			r[strip.Words-1-w] = bits.ReverseBytes64(word&upper>>4 | word<<4&upper)
		}
		r.rotate(1)
	}
	if s.origin != 0 {
		r.rotate(strip.Half - s.origin)
	}
}

// transpose sets a square matrix to another with rows and columns exchanged.
func (m matrix) transpose(from matrix) {
	var tile [64]uint64
	for across := range strip.Words {
		for down := range strip.Words {
			source, target := (*[64]row)(from[down*64:]), (*[64]row)(m[across*64:])
			some, all := uint64(0), ^uint64(0)
			for i := range tile {
				word := source[i][across]
				tile[i], some, all = word, some|word, all&word
			}
			if some != all || some+1 > 1 {
				transposeTile(&tile)
			}
			for i, word := range &tile {
				target[i][down] = word
			}
		}
	}
}

// transposeTile swaps ever smaller blocks across the diagonal.
func transposeTile(tile *[64]uint64) {
	for size, mask := uint(32), uint64(1<<32-1); size != 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			swap := (tile[i]>>(size%64) ^ tile[(i+size)%64]) & mask
			tile[i] ^= swap << (size % 64)
			tile[(i+size)%64] ^= swap
		}
	}
}
