package handicap

import (
	"slices"

	"halftwist/eval"
	"halftwist/position"
)

// Mating a bare king is a drill that people learn, not a thing that they calculate:
// shrink the king's box, bring one's own king up, and look out for stalemate. The
// network cannot guide a short search there, as all such positions score alike.

// hurriedDrill is the moves that a drill can look ahead in about a millisecond.
const hurriedDrill = 2

// facesBareKing reports whether the mover has a queen or a rook against a bare king.
func facesBareKing(pos position.Position) (yes bool) {
	us := pos.State().Turn
	for sq := range position.Square(pos.Rules().Squares()) {
		switch piece := pos.PieceAt(sq); {
		case piece == position.NoPiece || piece.Kind() == position.King:
		case piece.Color() != us:
			return false
		case piece.Kind() == position.Queen || piece.Kind() == position.Rook:
			yes = true
		}
	}
	return yes
}

// technique returns the move that makes most progress against a bare king.
func (p *Player) technique(moves []position.Move) position.Move {
	p.Chance.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	if m := p.recallMate(moves); m != position.NoMove {
		return m
	}
	d := newDrill(p.Pos)
	best := moves[0]
	for depth := 1; depth <= p.drillMoves; depth++ {
		choice, highest := best, -2*drillMate
		for _, m := range moves {
			if score := d.after(m, depth, highest, 2*drillMate); score > highest {
				choice, highest = m, score
			}
		}
		if d.nodes > drillNodes && depth > 1 {
			break
		}
		best = choice
	}
	return best
}

// recallMate takes the way to mate from tables that count the moves, where a game
// has them for a king and one piece. On a board without corners no simple drill works.
func (p *Player) recallMate(moves []position.Move) position.Move {
	const kingsAndOne = 3
	if p.Tables == nil || p.Pos.State().Pieces > kingsAndOne {
		return position.NoMove
	}
	var ranked []eval.RankedMove
	for _, m := range moves {
		if !p.repeats(m) {
			ranked = append(ranked, eval.RankedMove{Move: m})
		}
	}
	if len(ranked) == 0 || !p.Tables.RankMoves(p.Pos, ranked) {
		return position.NoMove
	}
	best := slices.MaxFunc(ranked, func(a, b eval.RankedMove) int { return a.Rank - b.Rank })
	if !best.Verdict.Exact || best.Verdict.Share <= position.Draw {
		return position.NoMove
	}
	return best.Move
}
