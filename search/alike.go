package search

import "halftwist/position"

// listDistinct orders the quiet moves of a board with many. Its histories are
// thinly spread, so the board's own rating of a move counts as well.
func (p *picker) listDistinct(w *worker, f *frame) {
	p.waiting = w.pos.GenerateDistinct(p.moves, w.ratings)
	w.scoreQuiets(f, p.moves[:p.waiting], p.keys)
	worth := int32(w.params.LooksWorth) << indexBits
	for i, rating := range w.ratings[:p.waiting] {
		p.keys[i] += rating * worth
	}
}

// nextAlike gives, last of all, the quiet moves that differ from others only in
// where they stop. pruneMove drops them at a shallow node, but never at the root
// or while every move so far loses, so a mate is still proved against all moves.
func (p *picker) nextAlike(w *worker) position.Move {
	if p.noAlike || p.noQuiets {
		return position.NoMove
	}
	if p.stage != giveAlike {
		p.stage, p.waiting = giveAlike, w.pos.GenerateAlike(p.moves)
	}
	for p.waiting > 0 {
		if p.waiting--; p.moves[p.waiting] != p.tableMove && p.moves[p.waiting] != p.killer {
			return p.moves[p.waiting]
		}
	}
	return position.NoMove
}
