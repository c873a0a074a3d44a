package layout

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// BackRank returns the rank where a side's king starts and the other's pawns promote.
func BackRank(c color) int { return int(c) * strip.Half }

// Heading returns +1 or -1: a pawn walks away from its own back rank.
func Heading(c color, rank int) int {
	if (rank < strip.Half) == (c == position.White) {
		return 1
	}
	return -1
}

// Advance returns how many ranks a pawn is from its back rank: 1 at home, 39
// with one step to go.
func Advance(c color, sq square) int { return strip.Gap(strip.Rank(sq), BackRank(c)) }

// PawnSquare is what a pawn can do from a square, and whence one attacks it.
type PawnSquare struct {
	Attacks, AttackedFrom strip.Window
	// Step is the square ahead. Leap is the one beyond it for a pawn at home, and
	// otherwise the pawn's own square, which is never empty.
	Step, Leap square
	// Special is what any move from here does.
	Special position.Special
	// These keep what the functions of the same names return.
	Advance uint8
	Heading int8
}

var pawnSquares = func() (table [2][position.SquareLimit]PawnSquare) {
	for c := range color(2) {
		for sq := range square(strip.Squares) {
			lane, rank, entry := strip.Lane(sq), strip.Rank(sq), &table[c][sq]
			if rank%strip.Half == 0 {
				continue
			}
			ahead := Heading(c, rank)
			entry.Advance, entry.Heading = uint8(Advance(c, sq)), int8(ahead)
			entry.Step, entry.Leap = strip.At(lane, strip.Wrap(rank+ahead)), sq
			switch Advance(c, sq) {
			case 1:
				entry.Leap = strip.At(lane, rank+2*ahead)
			case strip.Half - 1:
				entry.Special = position.Promote(position.Queen)
			}
			entry.Attacks = strip.Offset(sq, -1, ahead) | strip.Offset(sq, 1, ahead)
			for w := entry.Attacks; w != 0; w &= w - 1 {
				table[c][w.First(sq)].AttackedFrom |= strip.WindowOf(w.First(sq), sq)
			}
		}
	}
	return table
}()

// PawnOn returns what a side's pawn can do from a square.
func PawnOn(c color, sq square) *PawnSquare { return &pawnSquares[c&1][sq%position.SquareLimit] }

// PawnAttacks sets out to the squares that a side's pawns attack.
func (l *Layout) PawnAttacks(c color, out *strip.Set) {
	// Ranks 0-39 fill the first two words and half of the third.
	const firstHalf = 1<<32 - 1
	p := &l.Pawns[c&1]
	low, high := p[2]&firstHalf, p[2]&^firstHalf
	if c == position.White {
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
