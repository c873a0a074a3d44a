package game

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"halftwist/position"
	"halftwist/search"
)

const adviceNodes = 100_000

// Engine plays and analyses any variant. Concurrent calls take turns.
type Engine struct {
	turn     sync.Mutex
	searcher *search.Engine
	variant  string
	library  *Library
}

// NewEngine returns an engine, which takes its memory when first used.
func NewEngine() *Engine { return &Engine{} }

// Another returns a new engine with the same library.
func (e *Engine) Another() *Engine { return e.library.NewEngine() }

// Lend lends the searcher, set up for a game. It still remembers its last searches.
func (e *Engine) Lend(rules *position.Rules, use func(*search.Engine) error) error {
	v, err := lookUp(rules.Name)
	if err != nil {
		return err
	}
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.searcher == nil {
		e.searcher = search.New(e.library.setup(v))
	} else if e.variant != v.Name {
		e.searcher.Configure(e.library.setup(v))
	}
	e.variant = v.Name
	return use(e.searcher)
}

// use lends the searcher, set up for pos and with nothing remembered, so that an
// answer never depends on what was asked before.
func (e *Engine) use(ctx context.Context, pos position.Position, ask func(*search.Engine) search.Result) (result search.Result, err error) {
	if unclaimed(position.Judge(pos)).Over() {
		return result, ErrOver
	}
	err = e.Lend(pos.Rules(), func(s *search.Engine) error {
		s.NewGame()
		result = ask(s)
		return ctx.Err()
	})
	return result, err
}

func (e *Engine) search(ctx context.Context, pos position.Position, limits search.Limits) (search.Result, error) {
	return e.use(ctx, pos, func(s *search.Engine) search.Result { return s.Search(ctx, pos, limits, nil) })
}

// Hint suggests a move.
func (e *Engine) Hint(ctx context.Context, pos position.Position) (Ply, error) {
	result, err := e.search(ctx, pos, search.Limits{Nodes: adviceNodes})
	if err != nil {
		return Ply{}, err
	}
	return PlyOf(pos.Clone(), result.Move), nil
}

// Analysis is the engine's opinion of a position, from White's side.
type Analysis struct {
	Depth      int
	Centipawns int
	// Mate counts the moves to a forced mate, and is negative if Black gives it.
	Mate int
	// Expected is White's expected share of the point.
	Expected float64
	// Line is the best play found. It is empty if the game is over.
	Line []Ply
}

// Score writes the evaluation as "+0.35", "#3" or "#-2".
func (a Analysis) Score() string {
	if a.Mate != 0 {
		return fmt.Sprintf("#%d", a.Mate)
	}
	return fmt.Sprintf("%+.2f", float64(a.Centipawns)/100)
}

// Analyse searches so many nodes, or with 0 as many as a hint does. For a
// finished game it gives only the result, as Expected.
func (e *Engine) Analyse(ctx context.Context, pos position.Position, nodes uint64) (Analysis, error) {
	if outcome := position.Judge(pos); outcome.Over() {
		return Analysis{Expected: outcome.White.Points()}, nil
	}
	result, err := e.search(ctx, pos, search.Limits{Nodes: cmp.Or(nodes, adviceNodes)})
	if err != nil {
		return Analysis{}, err
	}
	return AnalysisOf(pos, result.Lines[0]), nil
}

// AnalysisOf describes a line that a search of pos has found.
func AnalysisOf(pos position.Position, best search.Line) Analysis {
	a := Analysis{Depth: best.Depth, Centipawns: best.Centipawns, Expected: best.Score.Expected()}
	if moves, ok := best.Score.Mate(); ok {
		a.Mate = moves
	}
	if pos.State().Turn == position.Black {
		a.Centipawns, a.Mate, a.Expected = -a.Centipawns, -a.Mate, 1-a.Expected
	}
	pos = pos.Clone()
	for _, m := range best.PV {
		a.Line = append(a.Line, PlyOf(pos, m))
		position.Play(pos, m)
	}
	return a
}
