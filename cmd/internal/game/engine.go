package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/position"
	"halftwist/search"
)

const (
	adviceNodes = 100_000
	// adviceTime cuts advice short for an outside engine, whose nodes may be slow.
	adviceTime = 2 * time.Second
)

// Searcher is the built-in search or an outside engine. An outside engine's
// fault is in Result.Err, and its next search starts it again.
type Searcher interface {
	// NewGame forgets earlier searches.
	NewGame()
	// Search is as search.Engine describes it.
	Search(ctx context.Context, pos position.Position, limits search.Limits, report func(search.Report)) search.Result
}

// EngineConfig says how to make engines. The zero value makes the built-in one.
type EngineConfig struct {
	// Program, unless nil, is an outside engine. Each Engine has its own process.
	Program *external.Program
	// Library may be nil. An outside engine is offered its tables.
	Library *Library
	// Threads and Hash, in megabytes, are for each engine. 0 leaves its default.
	Threads, Hash int
}

// Name returns what to call the engines.
func (c EngineConfig) Name() string {
	if c.Program != nil {
		return c.Program.Name()
	}
	return "halftwist"
}

// Plays returns nil, or the reason why the engines cannot play a game.
func (c EngineConfig) Plays(rules *position.Rules) error {
	if c.Program != nil {
		return c.Program.Plays(rules.Name)
	}
	return nil
}

// NewEngine returns an engine, which takes its memory or process when first used.
func (c EngineConfig) NewEngine() *Engine {
	e := &Engine{config: c}
	if c.Program != nil {
		offers := c.Library.offers()
		if c.Threads > 0 {
			offers = append(offers, external.Option{Name: "Threads", Value: strconv.Itoa(c.Threads)})
		}
		if c.Hash > 0 {
			offers = append(offers, external.Option{Name: "Hash", Value: strconv.Itoa(c.Hash)})
		}
		e.outside = c.Program.NewEngine(offers...)
	}
	return e
}

// Engine plays and analyses. Concurrent calls take turns.
type Engine struct {
	config  EngineConfig
	turn    sync.Mutex
	outside *external.Engine
	builtIn *search.Engine
	variant string
}

// NewEngine returns a built-in engine without a library.
func NewEngine() *Engine { return EngineConfig{}.NewEngine() }

// Config returns how the engine was made.
func (e *Engine) Config() EngineConfig { return e.config }

// Another returns a new engine of the same kind.
func (e *Engine) Another() *Engine { return e.config.NewEngine() }

// Close gives back the engine's memory or process. A later use takes it again.
func (e *Engine) Close() {
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.outside != nil {
		e.outside.Close()
	} else if e.builtIn != nil {
		e.builtIn.Close()
	}
}

// Use lends the searcher, set up for a game. It still remembers its last searches.
func (e *Engine) Use(rules *position.Rules, use func(Searcher) error) error {
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.outside != nil {
		return use(withDistances{e.outside, e.config.Library})
	}
	if err := e.setUp(rules); err != nil {
		return err
	}
	return use(e.builtIn)
}

func (e *Engine) setUp(rules *position.Rules) error {
	if e.variant == rules.Name {
		return nil
	}
	v, err := lookUp(rules.Name)
	if err != nil {
		return err
	}
	if setup := e.config.Library.setup(v); e.builtIn == nil {
		e.builtIn = search.New(setup)
	} else {
		e.builtIn.Configure(setup)
	}
	e.variant = ""
	err = errors.Join(e.builtIn.SetThreads(cmp.Or(e.config.Threads, 1)), e.builtIn.SetHash(cmp.Or(e.config.Hash, search.DefaultHash)))
	if err == nil {
		e.variant = v.Name
	}
	return err
}

// ask lends the searcher for a game that is not over. The built-in one remembers
// nothing, so that an answer never depends on what was asked before.
func (e *Engine) ask(ctx context.Context, pos position.Position, ask func(Searcher) search.Result) (result search.Result, err error) {
	if unclaimed(position.Judge(pos)).Over() {
		return result, ErrOver
	}
	err = e.Use(pos.Rules(), func(s Searcher) error {
		if e.outside == nil {
			s.NewGame()
		}
		result = ask(s)
		return cmp.Or(ctx.Err(), result.Err)
	})
	return result, err
}

func (e *Engine) search(ctx context.Context, pos position.Position, limits search.Limits) (search.Result, error) {
	if e.outside != nil && limits.Nodes <= adviceNodes {
		limits.MoveTime = adviceTime
	}
	return e.ask(ctx, pos, func(s Searcher) search.Result { return s.Search(ctx, pos, limits, nil) })
}

// Hint suggests a move.
func (e *Engine) Hint(ctx context.Context, pos position.Position) (Ply, error) {
	result, err := e.ask(ctx, pos, func(s Searcher) (result search.Result) {
		if e.outside == nil {
			return s.Search(ctx, pos, search.Limits{Nodes: adviceNodes}, nil)
		}
		result.Move, result.Err = e.outside.Move(ctx, pos, search.Limits{MoveTime: replyTime})
		return result
	})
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
	// DTZ, unless 0, is the tables' count of plies to the next capture, pawn move or mate.
	DTZ int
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
	a := Analysis{Depth: best.Depth, DTZ: max(best.DTZ, -best.DTZ), Centipawns: best.Centipawns, Expected: best.Score.Expected()}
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
