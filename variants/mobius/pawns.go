package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// backRank returns the rank where a side's king starts and the other's pawns promote.
func backRank(c color) int { return int(c) * strip.Half }

// heading returns +1 or -1: a pawn walks away from its own back rank.
func heading(c color, rank int) int {
	if (rank < strip.Half) == (c == white) {
		return 1
	}
	return -1
}

// advance returns how many ranks a pawn is from its back rank: 1 at home, 39
// with one step to go.
func advance(c color, sq square) int { return strip.Gap(strip.Rank(sq), backRank(c)) }

// pawnSquare is what a pawn can do from a square, and whence one attacks it.
type pawnSquare struct {
	attacks, attackedFrom strip.Window
	// step is the square ahead. leap is the one beyond it for a pawn at home, and
	// otherwise the pawn's own square, which is never empty.
	step, leap square
	// special is what any move from here does.
	special position.Special
	// These keep what the functions of the same names return.
	advance uint8
	heading int8
}

var pawnSquares = func() (table [2][position.SquareLimit]pawnSquare) {
	for c := range color(2) {
		for sq := range square(strip.Squares) {
			lane, rank, entry := strip.Lane(sq), strip.Rank(sq), &table[c][sq]
			if rank%strip.Half == 0 {
				continue
			}
			ahead := heading(c, rank)
			entry.advance, entry.heading = uint8(advance(c, sq)), int8(ahead)
			entry.step, entry.leap = strip.At(lane, strip.Wrap(rank+ahead)), sq
			switch advance(c, sq) {
			case 1:
				entry.leap = strip.At(lane, rank+2*ahead)
			case strip.Half - 1:
				entry.special = position.Promote(queen)
			}
			entry.attacks = strip.Offset(sq, -1, ahead) | strip.Offset(sq, 1, ahead)
			for w := entry.attacks; w != 0; w &= w - 1 {
				table[c][w.First(sq)].attackedFrom |= strip.WindowOf(w.First(sq), sq)
			}
		}
	}
	return table
}()

func pawnOn(c color, sq square) *pawnSquare { return &pawnSquares[c&1][sq%position.SquareLimit] }

// pawnAttacks sets out to the squares that a side's pawns attack.
func (l *layout) pawnAttacks(c color, out *strip.Set) {
	// Ranks 0-39 fill the first two words and half of the third.
	const firstHalf = 1<<32 - 1
	p := &l.pawns[c&1]
	low, high := p[2]&firstHalf, p[2]&^firstHalf
	if c == white {
		out[0] = beside(p[0] << 4)
		out[1] = beside(p[1]<<4 | p[0]>>60)
		out[2] = beside(low<<4 | p[1]>>60 | high>>4 | p[3]<<60)
		out[3] = beside(p[3]>>4 | p[4]<<60)
		out[4] = beside(p[4] >> 4)
		return
	}
	out[0] = beside(p[0]>>4 | p[1]<<60 | p[4]>>60)
	out[1] = beside(p[1]>>4 | low<<60)
	out[2] = beside(low>>4 | high<<4)
	out[3] = beside(p[3]<<4 | high>>60)
	out[4] = beside(p[4]<<4 | p[3]>>60)
}

func beside(word uint64) uint64 { return strip.Aside(word, 1) }
