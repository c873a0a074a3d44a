package book

import (
	"cmp"
	"slices"

	"halftwist/position"
)

// Moves lists the moves of Entries, each together with its twins. It is far
// quicker, since it follows no lines.
func (b *Book) Moves(pos position.Position) (twins [][]position.Move) {
	board, n := b.find(pos)
	if n == nil {
		return nil
	}
	moves := movesByKey(board)
	for _, e := range n.edges {
		if len(moves[e.to]) > 0 {
			twins = append(twins, moves[e.to])
		}
	}
	return twins
}

// BestLine returns the line of the first of Entries, or nil.
func (b *Book) BestLine(pos position.Position) []position.Move {
	board, n := b.find(pos)
	if n == nil || len(n.edges) == 0 {
		return nil
	}
	best := slices.MaxFunc(n.edges, func(x, y edge) int { return cmp.Compare(x.score, y.score) })
	moves := movesByKey(board)[best.to]
	if len(moves) == 0 {
		return nil
	}
	return b.mainLine(board, moves[0], b.after(n, &best))
}
