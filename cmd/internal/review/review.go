package review

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

// stretch is how many positions in a row share an engine's memory. Searched last
// to first, each has the benefit of what was found after it.
const stretch = 8

// Reviewer reviews games. Any number of calls may run at once.
type Reviewer struct {
	// Limits is for each position.
	Limits search.Limits
	// Borrow waits for an engine, and lends it to use.
	Borrow func(ctx context.Context, use func(*game.Engine) error) error
	// Engines is how many of them one game may ask for at once.
	Engines int
}

// Review annotates a game, or after an error leaves it as it was. searched is
// called, on any goroutine, as each of the game's positions is done.
func (r Reviewer) Review(ctx context.Context, g *pgn.Game, searched func()) (Report, error) {
	root := g.Tree()
	moves := root.MainLine()
	best, err := r.searchAll(ctx, g, moves, searched)
	if err != nil {
		return Report{}, err
	}
	var verdicts []Move
	pos, parent := g.Start.Clone(), root
	for i, node := range moves {
		v := judge(pos, node.Move, best[i], best[i+1])
		v.Ply = i + 1
		v.Clock, v.HasClock = readClock(node.Comment)
		annotate(parent, v)
		verdicts = append(verdicts, v)
		node.Play(pos)
		parent = node
	}
	g.SetTree(root)
	return summarise(verdicts), nil
}

// Positions returns how many positions a review of the game searches.
func Positions(g *pgn.Game) int { return len(g.Moves) + len(g.AfterPass) + 1 }

// searchAll returns the best line at the start, and after each move.
func (r Reviewer) searchAll(ctx context.Context, g *pgn.Game, moves []*pgn.Node, searched func()) ([]search.Line, error) {
	best := make([]search.Line, len(moves)+1)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Engines)
	pos := g.Start.Clone()
	for first := 0; first < len(best) && ctx.Err() == nil; first += stretch {
		last := min(first+stretch, len(best)) - 1
		for _, node := range moves[max(first-1, 0):last] {
			node.Play(pos)
		}
		board := pos.Clone()
		group.Go(func() error {
			return r.Borrow(ctx, func(engine *game.Engine) error {
				return engine.Lend(board.Rules(), func(s *search.Engine) error {
					return r.searchBack(ctx, s, board, moves[first:last], best[first:last+1], searched)
				})
			})
		})
	}
	// The group's context always ends with Wait, so ask it first.
	stopped := ctx.Err()
	if err := group.Wait(); err != nil || stopped != nil {
		return nil, context.Cause(ctx)
	}
	if ending := game.RecordedOutcome(g, pos); ending.Over() && ending == position.Judge(pos) && pos.HasMoves() {
		best[len(moves)] = search.Line{} // a draw by rule, which the search would play on from
	}
	return best, nil
}

// searchBack searches pos, and then the position before each of the moves that led to it.
func (r Reviewer) searchBack(ctx context.Context, s *search.Engine, pos position.Position, moves []*pgn.Node, best []search.Line, searched func()) error {
	s.NewGame()
	for i := range slices.Backward(best) {
		result := s.Search(ctx, pos, r.Limits, nil)
		if err := cmp.Or(result.Err, ctx.Err()); err != nil {
			return err
		}
		best[i] = result.Lines[0]
		if searched(); i > 0 {
			moves[i-1].Unplay(pos)
		}
	}
	return nil
}
