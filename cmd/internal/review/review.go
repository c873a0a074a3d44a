package review

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/tactics"
	"halftwist/cmd/internal/theory"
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

	own chan *game.Engine
}

// study is one game under review.
type study struct {
	Reviewer
	game *pgn.Game
	line []*pgn.Node
	// found is about the start, and the position after each move.
	found []finding
	// final is the position after the last move.
	final position.Position
	// engine is the name of the one that searched.
	engine string
	named  sync.Once
}

// Review annotates a game, or after an error leaves it as it was. searched is
// called, on any goroutine, as each of the game's positions is done.
func (r Reviewer) Review(ctx context.Context, g *pgn.Game, searched func()) (Report, error) {
	root := g.Tree()
	s := &study{Reviewer: r, game: g, line: root.MainLine()}
	if err := s.searchAll(ctx, searched); err != nil {
		return Report{}, err
	}
	if err := s.lookBack(ctx); err != nil {
		return Report{}, err
	}
	moves := make([]Move, len(s.line))
	pos := g.Start.Clone()
	for i, node := range s.line {
		moves[i] = judge(pos, node.Move, s.found[i], s.found[i+1].Line)
		moves[i].Ply = i + 1
		moves[i].Clock, moves[i].HasClock = readClock(node.Comment)
		node.Play(pos)
	}
	if last := len(moves) - 1; last >= 0 && moves[last].Mark == 0 && mates(s.found[last+1].Line) > 0 {
		moves[last].finish = tactics.Finish(pos, s.found[last+1].Line)
	}

	report := summarise(moves)
	report.Opening = theory.OfGame(g)
	report.Opening.Tag(g)
	writeEvals(g, s.line, moves, s.engine)
	parent := root
	for i, node := range s.line {
		annotate(parent, moves[i])
		parent = node
	}
	g.SetTree(root)
	return report, nil
}

// Positions returns how many positions a review of the game searches.
func Positions(g *pgn.Game) int { return len(g.Moves) + len(g.AfterPass) + 1 }

func (s *study) searchAll(ctx context.Context, searched func()) error {
	s.found = make([]finding, len(s.line)+1)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Engines)
	pos := s.game.Start.Clone()
	for first := 0; first < len(s.found) && ctx.Err() == nil; first += stretch {
		last := min(first+stretch, len(s.found)) - 1
		for _, node := range s.line[max(first-1, 0):last] {
			node.Play(pos)
		}
		board := pos.Clone()
		group.Go(func() error { return s.searchBack(ctx, board, first, last, searched) })
	}
	// The group's context always ends with Wait, so ask it first.
	stopped := ctx.Err()
	if err := group.Wait(); err != nil || stopped != nil {
		return context.Cause(ctx)
	}
	if ending := game.RecordedOutcome(s.game, pos); ending.Over() && ending == position.Judge(pos) && pos.HasMoves() {
		s.found[len(s.line)] = finding{} // a draw by rule, which the search would play on from
	}
	s.final = pos
	return nil
}

// searchBack searches pos, which is the last of a stretch, and then those before it.
func (s *study) searchBack(ctx context.Context, pos position.Position, first, last int, searched func()) error {
	return s.Borrow(ctx, func(engine *game.Engine) error {
		s.named.Do(func() { s.engine = engine.Config().Name() })
		tables := engine.Config().Tables(pos.Rules())
		return engine.Use(pos.Rules(), func(searcher game.Searcher) (err error) {
			searcher.NewGame()
			for i := range slices.Backward(s.found[first : last+1]) {
				ply, next := first+i, position.NoMove
				if ply < len(s.line) {
					if next = s.line[ply].Move; ply < last {
						s.line[ply].Unplay(pos)
					}
				}
				if ply < last && slices.Equal(position.LegalMoves(pos), []position.Move{next}) {
					s.found[ply].Line = s.played(ply) // the search after a forced move says it all
				} else if s.found[ply].Line, err = bestLine(ctx, searcher, pos, s.Limits); err != nil {
					return err
				}
				s.found[ply].consult(tables, pos, next)
				searched()
			}
			return nil
		})
	})
}

// bestLine searches a position. A search that its limit cuts off may end on a mere
// bound with a stub of a line, which is then filled out from the last whole one.
func bestLine(ctx context.Context, searcher game.Searcher, pos position.Position, limits search.Limits) (search.Line, error) {
	var whole []position.Move
	result := searcher.Search(ctx, pos, limits, func(report search.Report) {
		if len(report.Lines) > 0 && report.Lines[0].Bound == search.Exact {
			whole = report.Lines[0].PV
		}
	})
	if err := cmp.Or(ctx.Err(), result.Err); err != nil {
		return search.Line{}, err
	}
	line := result.Lines[0]
	if len(whole) > len(line.PV) && slices.Equal(whole[:len(line.PV)], line.PV) {
		line.PV = whole
	}
	return line, nil
}
