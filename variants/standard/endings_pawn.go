package standard

import (
	"sync"

	"halftwist/eval"
	"halftwist/position"
)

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
func (b *Board) pawnEnding(strong color, estimate int) int {
	const won, perRank = 3 * eval.Scale, 40
	wins := &solvedPawns().blackToMove
	if b.State().Turn == strong {
		wins = &solvedPawns().whiteToMove
	}
	pawn, king := relative(strong, first(b.of(strong, position.Pawn))), relative(strong, b.king(strong))
	if wins[pawn][king]&bit(relative(strong, b.king(strong.Other()))) == 0 {
		return 0
	}
	return min(max(estimate, won)+perRank*int(pawn/8), leastMopUp)
}

// extend adds the wins that are one move longer, and reports whether there were any.
func (t *pawnTable) extend(pawn square) (grew bool) {
	for king := range square(64) {
		if king == pawn {
			continue
		}
		apart, checked := ^(kingAttacks[king] | bit(king)), pawnSpan(position.White, bit(pawn))
		wins := t.pushWins(pawn, king)
		for set := kingAttacks[king] &^ bit(pawn); set != 0; set &= set - 1 {
			wins |= t.blackToMove[pawn][first(set)]
		}
		// Black may step onto the pawn, which is then no win.
		open := apart &^ checked
		wins &= open &^ bit(pawn)
		lost := neighbours(open) &^ neighbours(open&^wins) & apart &^ bit(pawn)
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
	case ahead >= 56 && distance(king, ahead) == 1:
		return ^bit(ahead)
	case ahead >= 56: // where a queen would stalemate, a rook wins
		return ^(kingAttacks[ahead] | bit(ahead))
	case pawn < 16:
		return t.blackToMove[ahead][king] | t.blackToMove[ahead+8][king]&^bit(ahead)
	}
	return t.blackToMove[ahead][king]
}

// neighbours returns the squares from which a king can step into a set.
func neighbours(set uint64) uint64 {
	beside := set&^fileA>>1 | set&^fileH<<1
	return beside | (set|beside)<<8 | (set|beside)>>8
}
