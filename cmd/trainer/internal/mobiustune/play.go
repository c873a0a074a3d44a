package mobiustune

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

// Session says what games to play. The same settings give the same games on any
// number of threads.
type Session struct {
	Setup          search.Setup
	Games, Threads int
	// Nodes is the soft limit of each search.
	Nodes uint64
	Seed  uint64
	// Whole starts every game from the usual position and plays it to its end.
	// Otherwise most start scattered, and stop once the result is plain.
	Whole bool
	// Odds starts every game from the usual position less some pieces, and stops it
	// only once the result is plain.
	Odds bool
	// Plies, unless 0, cuts short the games that start scattered.
	Plies int
	// Progress, unless nil, is called after each game, from any thread.
	Progress func()
}

const (
	// One game in usualShare begins at the usual start.
	usualShare = 5
	// A game is plain once a score this large has held for some plies, or once
	// nothing has happened for stalledPlies, which counts as a draw.
	plainScore, plainPlies = 1800, 6
	stalledPlies           = 100
	longestGame            = 700
	// Without contempt many games end by repetition while there is still play.
	contempt = 15
)

// Play returns the games, or those that were finished when ctx ended.
func (s *Session) Play(ctx context.Context) []Game {
	games := make([]Game, s.Games)
	var next atomic.Int64
	var threads sync.WaitGroup
	for range min(s.Threads, s.Games) {
		threads.Go(func() {
			engine := search.New(s.Setup)
			defer engine.Close()
			_ = engine.SetHash(1) // the least size cannot be refused
			for n := next.Add(1) - 1; n < int64(s.Games) && ctx.Err() == nil; n = next.Add(1) - 1 {
				if game := s.playGame(ctx, engine, uint64(n)); ctx.Err() == nil {
					games[n] = game
				}
				if s.Progress != nil {
					s.Progress()
				}
			}
		})
	}
	threads.Wait()
	return slices.DeleteFunc(games, func(g Game) bool { return len(g.Plies) == 0 })
}

func (s *Session) playGame(ctx context.Context, engine *search.Engine, number uint64) Game {
	start, longest := scatteredStart, cmp.Or(s.Plies, longestGame)
	switch {
	case s.Odds:
		start, longest = oddsStart, longestGame
	case s.Whole || number%usualShare == 0:
		start, longest = usualStart, longestGame
	}
	game := Game{FEN: start(rand.New(rand.NewPCG(s.Seed, number))).FEN()}
	board := game.start()
	engine.NewGame()
	limits := search.Limits{SoftNodes: s.Nodes, Nodes: 8 * s.Nodes}
	if !s.Whole {
		limits.Contempt = contempt
	}
	for plain := 0; !position.Judge(board).Over() && ctx.Err() == nil; {
		result := engine.Search(ctx, board, limits, nil)
		score := int(result.Lines[0].Score)
		game.Plies = append(game.Plies, Ply{result.Move, score})
		if plain++; max(score, -score) < plainScore {
			plain = 0
		}
		if !s.Whole && (plain == plainPlies || len(game.Plies) == longest || s.settled(board)) {
			break
		}
		position.Play(board, result.Move)
	}
	return game
}

func (s *Session) settled(board *mobius.Board) bool {
	if board.State().HalfmoveClock >= stalledPlies {
		return true
	}
	if s.Setup.Prober == nil {
		return false
	}
	_, covered := s.Setup.Prober.Probe(board)
	return covered
}
