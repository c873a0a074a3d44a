package label

import (
	"halftwist/position"
)

const (
	infinite    = 1 << 20
	mate        = 30000
	maxQuietPly = 10
	maxEvasions = 3
	// A search also scores positions in which a capture wins, so some of those are kept.
	unquietChance = 0.5
)

// quiesce plays on while a capture wins material, and scores where that ends. It
// trusts the exchange test instead of searching, which takes one score for a line.
func (p *player) quiesce(ply int, found *leaf) int {
	state := p.board.State()
	switch {
	case state.Dead || ply == maxQuietPly:
		return 0
	case state.InCheck:
		return p.evade(ply, found)
	}
	m := p.winningCapture(ply)
	if m != position.NoMove && p.random.Float64() >= unquietChance {
		return p.scoreMove(m, ply, found)
	}
	*found = leaf{p.path, ply}
	if m != position.NoMove {
		return p.scoreMove(m, ply, &leaf{})
	}
	return p.guide.Evaluate(p.changes[:ply])
}

func (p *player) scoreMove(m position.Move, ply int, found *leaf) (score int) {
	p.path[ply] = m
	p.board.Make(m, &p.changes[ply])
	if p.board.Occurrences() == 1 {
		score = -p.quiesce(ply+1, found)
	}
	p.board.Unmake(m)
	return score
}

// winningCapture returns the one that takes most with least, or NoMove.
func (p *player) winningCapture(ply int) (best position.Move) {
	bestRank := -infinite
	for _, m := range p.moves[ply][:p.board.Generate(position.Noisy, p.moves[ply][:])] {
		rank := position.KindLimit*(int(m.Captured())+int(m.Promotion())) - int(m.Mover().Kind())
		if rank > bestRank && p.board.SEE(m, 1) {
			best, bestRank = m, rank
		}
	}
	return best
}

func (p *player) evade(ply int, found *leaf) int {
	if m := p.winningCapture(ply); m != position.NoMove {
		return p.scoreMove(m, ply, found)
	}
	best, tried := ply-mate, 0
	moves := p.shuffledMoves(ply)
	for i, m := range moves {
		lastResort := tried == 0 && i == len(moves)-1
		if tried < maxEvasions && (lastResort || p.board.SEE(m, 0)) {
			tried++
			var below leaf
			if score := p.scoreMove(m, ply, &below); score > best {
				best, *found = score, below
			}
		}
	}
	return best
}

func (p *player) shuffledMoves(ply int) []position.Move {
	moves := p.moves[ply][:p.board.Generate(position.AllMoves, p.moves[ply][:])]
	p.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}
