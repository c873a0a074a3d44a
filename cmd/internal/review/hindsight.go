package review

import (
	"context"
	"math"
	"slices"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/internal/prove"
	"halftwist/position"
	"halftwist/search"
)

const (
	// memoryPlies is how far back a blamed move may be the start of a combination.
	memoryPlies = 12
	// positionsPerRetry rations the second searches, and so the time that they add.
	positionsPerRetry = 24
	// positionsPerProof rations a game's proofs: they get one search's nodes for so many
	// positions. A prover's nodes are the cheaper by far.
	positionsPerProof = 8
	// problemNodes is the least ration for a game so short that it may be a composed
	// problem, whose key a search seldom sees.
	problemNodes = 3_000_000
	// defenceNodes is as much of that as may go to clearing one of the loser's moves alone.
	defenceNodes = problemNodes / 10
	// problemMoves is the longest mate that such a proof looks for, however short the game's.
	problemMoves   = 4
	proofMegabytes = 8
)

// lookBack carries what each position's search found to those before it, so that no
// move is blamed for a point that the engine saw only when the game had shown it.
func (s *study) lookBack(ctx context.Context) error {
	pos, retries := s.final, 1+len(s.line)/positionsPerRetry
	ration := s.proofNodes() * int64(1+len(s.line)/positionsPerProof)
	if len(s.line) <= memoryPlies {
		ration = max(ration, problemNodes)
	}
	for ply, node := range slices.Backward(s.line) {
		node.Unplay(pos)
		best, played := &s.found[ply], s.played(ply)
		if node.Move == position.NoMove || best.ruling != nil || len(best.PV) == 0 {
			continue
		}
		if mates(played) < 0 && !best.Score.Decisive() && ration > 0 {
			ration -= s.proveLost(ctx, pos, ply, ration)
		}
		gain := Chances(played.Score) - Chances(best.Score)
		switch {
		case gain >= inaccuracyLoss, mates(played) > 0 && played.Score > best.Score:
			best.Line = played
		case gain <= -mistakeLoss && retries > 0 && (node.Move == best.PV[0] || s.isBlamed(ply-1)):
			// The engine's own move has failed, or two in a row are blamed and cancel out.
			retries--
			if err := s.searchAgain(ctx, pos, ply); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (s *study) played(ply int) search.Line { return lineAfter(s.line[ply].Move, s.found[ply+1].Line) }

// isBlamed reports whether a move looks a mistake so far.
func (s *study) isBlamed(ply int) bool {
	if ply < 0 {
		return false
	}
	_, mark := weigh(s.played(ply), s.found[ply])
	return mark != 0
}

// proofNodes is about the nodes of one position's search.
func (s *study) proofNodes() int64 {
	const nodeTime = time.Microsecond
	return int64(max(min(s.Limits.Nodes, math.MaxInt32), uint64(s.Limits.MoveTime/nodeTime)))
}

// proveLost tries to show that a move which allows mate had no alternative. It returns
// the nodes spent, which are the whole ration only if that could clear the winner too.
func (s *study) proveLost(ctx context.Context, pos position.Position, ply int, ration int64) int64 {
	// The game need not have had the longest defence.
	nodes, within := min(s.proofNodes(), ration), 1-mates(s.played(ply))
	if len(s.line) <= memoryPlies && s.isBlamed(ply) {
		nodes = min(max(nodes, defenceNodes), ration)
	}
	for earlier := ply - 1; earlier >= ply-memoryPlies; earlier -= 2 {
		if s.isBlamed(earlier) {
			nodes, within = ration, max(within, problemMoves)
		}
	}
	task := prove.Task{Defend: true, Keys: 1, Within: within, Megabytes: proofMegabytes}
	proof := prove.New(pos, task).Run(func(spent uint64) bool { return int64(spent) > nodes || ctx.Err() != nil })
	if len(proof.Keys) > 0 {
		s.found[ply].Line = search.Line{Score: search.MateIn(-proof.Mate), Centipawns: s.played(ply).Centipawns, PV: proof.Keys[0]}
	}
	return int64(proof.Nodes)
}

// searchAgain gives the best of the moves that were not played as deep a look as the
// played one has had.
func (s *study) searchAgain(ctx context.Context, pos position.Position, ply int) error {
	best, played := &s.found[ply], s.played(ply)
	return s.Borrow(ctx, func(engine *game.Engine) error {
		return engine.Use(pos.Rules(), func(searcher game.Searcher) (err error) {
			searcher.NewGame()
			other := played
			if m := best.PV[0]; m != played.PV[0] {
				after := pos.Clone()
				position.Play(after, m)
				other, err = bestLine(ctx, searcher, after, s.Limits)
				other = lineAfter(m, other)
			} else {
				limits := s.Limits
				limits.Moves = slices.DeleteFunc(position.LegalMoves(pos), func(legal position.Move) bool { return legal == m })
				if len(limits.Moves) > 0 {
					other, err = bestLine(ctx, searcher, pos, limits)
				}
			}
			if best.Line = played; other.Score > played.Score {
				best.Line = other
			}
			return err
		})
	})
}
