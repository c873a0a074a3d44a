package game

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/search"
)

// replyNodes is about a second of thought. Max counts nodes unless it is given a
// time, so that a seed repeats its games too.
const replyNodes = 1_000_000

// replyTime is an outside engine's thought, unless it is given a limit.
const replyTime = time.Second

// Level is a named playing strength.
type Level = search.Level

// Opponent says how the engine plays.
type Opponent struct {
	Level Level
	// Elo, unless 0, replaces Level with a rating.
	Elo int
	// Seed decides what is left to chance: the same seed meets the same game with
	// the same moves, unless Time or Clock cuts the search short.
	Seed uint64
	// Time and Nodes limit the thought given to a move. If both are 0, Max takes
	// a million nodes; the other levels need far fewer.
	Time  time.Duration
	Nodes uint64
	// Clock is the engine's own, which it keeps within, or nil.
	Clock *search.Clock
}

// ParseOpponent reads a level's name or a rating, as in "easy" or "1500".
func ParseOpponent(text string) (Opponent, error) {
	if level, err := search.ParseLevel(text); err == nil {
		return Opponent{Level: level}, nil
	}
	if elo, err := strconv.Atoi(strings.TrimSpace(text)); err == nil && elo >= search.MinElo && elo <= search.MaxElo {
		return Opponent{Elo: elo}, nil
	}
	return Opponent{}, fmt.Errorf("unknown level %.40q: choose Easy, Normal, Hard or Max, or a rating from %d to %d",
		text, search.MinElo, search.MaxElo)
}

// String writes the level or the rating as ParseOpponent reads it.
func (o Opponent) String() string {
	if o.Elo != 0 {
		return strconv.Itoa(o.Elo)
	}
	return o.Level.String()
}

// Reply chooses the opponent's move. An outside engine has no Level or Elo.
// If ctx ends the search, the move so far comes with ctx's error.
func (e *Engine) Reply(ctx context.Context, pos position.Position, o Opponent) (position.Move, error) {
	limits := search.Limits{MoveTime: o.Time, Nodes: o.Nodes, Clock: o.Clock}
	switch {
	case o.Time != 0 || o.Nodes != 0:
	case e.outside == nil:
		limits.Nodes = replyNodes
	case o.Clock == nil:
		limits.MoveTime = replyTime
	}
	result, err := e.ask(ctx, pos, func(Searcher) (result search.Result) {
		if result.Move = e.config.Library.bookMove(pos, o.Seed); result.Move != position.NoMove {
			return result
		}
		if e.outside != nil {
			result.Move, result.Err = e.outside.Move(ctx, pos, limits)
			return result
		}
		return e.builtIn.Play(ctx, pos, limits, search.Strength{Level: o.Level, Elo: o.Elo, Seed: o.Seed}, nil)
	})
	return result.Move, err
}

// The engine takes a draw when it expects less than worseGame of the point, or no
// more than levelGame once the game is playedOut: so many plies old, or down to
// fewPieces.
const (
	worseGame = 0.35
	levelGame = 0.53
	playedOut = 60
	fewPieces = 10
)

// AcceptsDraw answers an offer made to the engine, which plays the given side.
func (e *Engine) AcceptsDraw(ctx context.Context, pos position.Position, side position.Color) (bool, error) {
	analysis, err := e.Analyse(ctx, pos, remarkNodes)
	if err != nil {
		return false, err
	}
	expected, state := analysis.Expected, pos.State()
	if side == position.Black {
		expected = 1 - expected
	}
	return expected < worseGame || expected <= levelGame && (state.Ply >= playedOut || state.Pieces <= fewPieces), nil
}
