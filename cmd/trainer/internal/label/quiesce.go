package label

import (
	"halftwist/position"
)

const (
	infinite    = 1 << 20
	mate        = 30000
	maxQuietPly = 10
	maxEvasions = 3
	packedSize  = 24
	// A search also scores positions in which a capture wins, so some of those are kept.
	unquietChance = 0.2
)

// leaf is the position that a score came from, if the teacher scored it.
type leaf struct {
	packed [packedSize]byte
	score  int
	known  bool
}

// quiesce plays on while a capture wins material, and scores where that ends. It
// trusts the exchange test instead of searching, so that nearly every position
// the teacher scores is one worth keeping.
func (p *player) quiesce(ply int, found *leaf) int {
	state := p.board.State()
	switch {
	case state.Dead || ply == maxQuietPly:
		return 0
	case state.InCheck:
		return p.evade(ply, found)
	}
	if m := p.winningCapture(ply); m != position.NoMove {
		if ply == 1 {
			p.firstReply = m
		}
		if p.random.Float64() >= unquietChance {
			return p.scoreMove(m, ply, found)
		}
		p.label(found)
		return p.scoreMove(m, ply, &leaf{})
	}
	p.label(found)
	return found.score
}

func (p *player) label(found *leaf) {
	found.score, found.known = p.scorer.Score(p.board), true
	p.board.AppendPacked(found.packed[:0])
}

func (p *player) scoreMove(m position.Move, ply int, found *leaf) (score int) {
	position.Play(p.board, m)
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
		if rank > bestRank && p.board.Exchange(m, 1) {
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
		if tried < maxEvasions && (lastResort || p.board.Exchange(m, 0)) {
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
