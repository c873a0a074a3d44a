package search

import "halftwist/position"

// nextAlike gives, last of all, the quiet moves that differ from others only in
// where they stop. pruneMove drops them at a shallow node, but never
// while every move so far loses, so a mate is still proved against all moves.
func (p *picker) nextAlike(w *worker) position.Move {
	if p.noAlike || p.noQuiets {
		return position.NoMove
	}
	if p.stage != giveAlike {
		p.stage, p.waiting = giveAlike, w.pos.GenerateAlike(p.moves)
	}
	for p.waiting > 0 {
		if p.waiting--; p.moves[p.waiting] != p.ttMove && p.moves[p.waiting] != p.killer {
			w.prefetch(p.moves[p.waiting])
			return p.moves[p.waiting]
		}
	}
	return position.NoMove
}
