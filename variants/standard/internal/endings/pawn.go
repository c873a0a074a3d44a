package endings

import (
	"sync"

	"halftwist/eval"
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// leastWon is the least score of an ending that is solved as a win.
const leastWon = 3 * eval.Scale

// pawnTable solves king and pawn against king, with White as the strong side. For
// each square of the pawn and of White's king, it holds the squares of Black's
// king on which White wins.
type pawnTable struct{ whiteToMove, blackToMove [64][64]uint64 }

// solvedPawns takes about a millisecond, as it works on whole sets of squares.
var solvedPawns = sync.OnceValue(func() *pawnTable {
	t := new(pawnTable)
	for pawn := square(55); pawn >= 8; pawn-- {
		for grew := true; grew; {
			grew = t.extend(pawn)
		}
	}
	return t
})

// pawnEnding corrects the strong side's estimate of a lone pawn against a bare king.
func (b *board) pawnEnding(strong color, estimate int) int {
	const perRank = 40
	wins := &solvedPawns().blackToMove
	if b.state.Turn == strong {
		wins = &solvedPawns().whiteToMove
	}
	pawn, king := bb.Relative(strong, bb.First(b.Of(strong, position.Pawn))), bb.Relative(strong, b.King(strong))
	if wins[pawn][king]&bb.Bit(bb.Relative(strong, b.King(strong.Other()))) == 0 {
		return 0
	}
	return min(max(estimate, leastWon)+perRank*int(pawn/8), leastMopUp)
}

// extend adds the wins that are one move longer, and reports whether there were any.
func (t *pawnTable) extend(pawn square) (grew bool) {
	for king := range square(64) {
		if king == pawn {
			continue
		}
		apart, checked := ^(bb.KingAttacks[king] | bb.Bit(king)), bb.PawnSpan(position.White, bb.Bit(pawn))
		wins := t.pushWins(pawn, king)
		for set := bb.KingAttacks[king] &^ bb.Bit(pawn); set != 0; set &= set - 1 {
			wins |= t.blackToMove[pawn][bb.First(set)]
		}
		// Black may step onto the pawn, which is then no win.
		open := apart &^ checked
		wins &= open &^ bb.Bit(pawn)
		lost := bb.Neighbours(open) &^ bb.Neighbours(open&^wins) & apart &^ bb.Bit(pawn)
		grew = grew || wins != t.whiteToMove[pawn][king] || lost != t.blackToMove[pawn][king]
		t.whiteToMove[pawn][king], t.blackToMove[pawn][king] = wins, lost
	}
	return grew
}

// pushWins returns the squares of Black's king on which a pawn move wins.
func (t *pawnTable) pushWins(pawn, king square) uint64 {
	ahead := pawn + 8
	switch {
	case king == ahead:
		return 0
	case ahead >= 56 && bb.Distance(king, ahead) == 1:
		return ^bb.Bit(ahead)
	case ahead >= 56: // where a queen would stalemate, a rook wins
		return ^(bb.KingAttacks[ahead] | bb.Bit(ahead))
	case pawn < 16:
		return t.blackToMove[ahead][king] | t.blackToMove[ahead+8][king]&^bb.Bit(ahead)
	}
	return t.blackToMove[ahead][king]
}
