package endings

import (
	"sync"

	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// The mate with bishop and knight takes up to 33 moves, and begins by letting the
// king go to the wrong corner. No rule of thumb gives it reliably in fifty, so it
// is solved outright, in about a tenth of a second, when a search first starts
// from it.

const (
	longestMinorsMate = 33
	// trios counts the placings of a king, a dark-squared bishop and a knight.
	trios = 64 * 32 * 64
)

// trio numbers such a placing.
func trio(king, bishop, knight square) int { return int(king)<<11 | int(bishop/2)<<6 | int(knight) }

func splitTrio(t int) (king, bishop, knight square) {
	bishop = square(t >> 6 % 32 * 2)
	return square(t >> 11), bishop + bishop/8%2, square(t % 64)
}

// minorsTable holds, for each trio to move, the moves to mate for every square of
// the bare king: one set of squares for each bit of that number. 0 is a draw.
type minorsTable [trios][6]uint64

// solvedMinors works back from the mates, on whole sets of the bare king's squares.
var solvedMinors = sync.OnceValue(func() *minorsTable {
	table := new(minorsTable)
	// open is where the bare king may stand or step, and won where it then loses.
	// lost is where it has just been found to lose with the move.
	open, won, lost, reached := new([trios]uint64), new([trios]uint64), new([trios]uint64), new([trios]uint64)
	for t := range trios {
		if king, bishop, knight := splitTrio(t); king != bishop && king != knight && bishop != knight {
			pieces := bb.Bit(king) | bb.Bit(bishop) | bb.Bit(knight)
			open[t] = ^(bb.KingAttacks[king] | bb.Bit(king) | bb.BishopAttacks(bishop, pieces) | bb.KnightAttacks[knight])
			lost[t] = ^(open[t] | bb.Neighbours(open[t]) | bb.KingAttacks[king] | pieces)
		}
	}
	for moves := 1; moves <= longestMinorsMate; moves++ {
		for t, squares := range lost {
			if squares != 0 {
				retractTrio(t, squares, reached)
			}
		}
		clear(lost[:])
		for t := range trios {
			fresh := reached[t] & open[t] &^ won[t]
			if fresh == 0 {
				continue
			}
			king, bishop, knight := splitTrio(t)
			pieces := bb.Bit(king) | bb.Bit(bishop) | bb.Bit(knight)
			fresh &^= pieces
			won[t], reached[t] = won[t]|fresh, 0
			lost[t] = bb.Neighbours(fresh) &^ (bb.Neighbours(open[t]&^won[t]) | bb.KingAttacks[king] | pieces)
			for place := range table[t] {
				table[t][place] |= fresh * uint64(moves>>place&1)
			}
		}
	}
	return table
})

// retractTrio adds the bare king's squares to every trio that can move to t.
func retractTrio(t int, squares uint64, reached *[trios]uint64) {
	king, bishop, knight := splitTrio(t)
	for set := bb.KingAttacks[king]; set != 0; set &= set - 1 {
		reached[trio(bb.First(set), bishop, knight)%trios] |= squares
	}
	for set := bb.KnightAttacks[knight]; set != 0; set &= set - 1 {
		reached[trio(king, bishop, bb.First(set))%trios] |= squares
	}
	for set := bb.BishopAttacks(bishop, bb.Bit(king)|bb.Bit(knight)); set != 0; set &= set - 1 {
		reached[trio(king, bb.First(set), knight)%trios] |= squares &^ bb.Between[bishop&63][bb.First(set)]
	}
}

// hasJustMinors reports a bishop and a knight against a bare king.
func (b *board) hasJustMinors(c color) bool {
	return b.state.Pieces == 4 && b.Of(c, position.Bishop) != 0 && b.Of(c, position.Knight) != 0
}

// score rates a position of hasJustMinors for the strong side.
func (table *minorsTable) score(b *board, strong color) int {
	const perMove = 200
	var mirror square
	if b.Of(strong, position.Bishop)&bb.LightSquares != 0 {
		mirror = 7
	}
	at := func(k position.Kind) square { return bb.First(b.Of(strong, k)) ^ mirror }
	sets, prey := &table[trio(at(position.King), at(position.Bishop), at(position.Knight))], b.King(strong.Other())
	squares, longest := bb.Bit(prey), 0
	if b.state.Turn != strong {
		squares = bb.KingAttacks[prey] &^ b.pos.Threats()[0]
	}
	for ; squares != 0; squares &= squares - 1 {
		moves := 0
		for place, set := range sets {
			moves |= int(set>>(bb.First(squares)^mirror)&1) << place
		}
		if moves == 0 {
			return 0
		}
		longest = max(longest, moves)
	}
	return leastMopUp + perMove*(longestMinorsMate-longest)
}
