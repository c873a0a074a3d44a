package tactics

import (
	"slices"

	"halftwist/position"
)

// mateMotif describes the mate that the course ends in, or is on its way to.
func (c *course) mateMotif() Motif {
	last, b := len(c.moves)-1, c.at[len(c.moves)]
	if last%2 == 1 || position.Judge(b.Position).Reason != position.Checkmate {
		return *c.motif(Mate, 0, c.moves[0].To(), c.at[1].king(c.attacker.Other()))
	}
	king := b.king(c.attacker.Other())
	checkers := b.Attackers(king, c.attacker)
	motif := c.motif(Mate, last, checkers[0], king)
	_, rank := b.Rules().Locate(king)
	if _, row := b.Rules().Locate(checkers[0]); row != rank {
		return *motif
	}
	var wall []position.Square
	for d := range directions(position.King) {
		if sq, ok := b.step(king, d); ok && d.rows != 0 {
			wall = append(wall, sq)
		}
	}
	motif.shutIn = !slices.ContainsFunc(wall, func(sq position.Square) bool {
		return b.PieceAt(sq) == position.NoPiece || b.PieceAt(sq).Color() == c.attacker
	})
	// As on Lichess, the name is kept for a king that nothing but that wall holds back.
	if motif.shutIn && !slices.ContainsFunc(wall, func(sq position.Square) bool { return len(b.Attackers(sq, c.attacker)) > 0 }) {
		motif.Theme = BackRankMate
	}
	return *motif
}

// pinnedInMate is a piece that would take a checking piece, were it not pinned.
func pinnedInMate(c *course, ply int) *Motif {
	b, m := c.at[ply+1], c.moves[ply]
	if !b.State().InCheck || ply < c.end && c.moves[ply+1].To() == m.To() {
		return nil
	}
	for _, x := range b.pins(c.attacker) {
		if b.kindAt(x.back) == position.King && !slices.Contains(x.line, m.To()) && b.attacks(x.front, m.To()) {
			return c.motif(Pin, ply, x.slider, x.front, x.back)
		}
	}
	return nil
}
