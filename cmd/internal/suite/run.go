package suite

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"halftwist/uci/client"
)

// lateGrace is how far past its move time an engine may run before it has stalled.
const lateGrace = 10 * time.Second

// Options say which engine solves a suite, and how long it may search.
type Options struct {
	Engine client.Config
	// Settings are UCI options, each written "Name=value".
	Settings []string
	// A search ends at the first of these limits that is not zero.
	MoveTime time.Duration
	Nodes    uint64
	Depth    int
	// StopAtMate ends a search once it shows a case's shortest mate.
	StopAtMate bool
	// SecondKey has halftwist's prover look for two keys of each mate by the mover.
	SecondKey bool
	// Concurrency is the number of engine processes; 0 means 1.
	Concurrency int
}

// Run searches each case from a new game, and shows report the results in order,
// one at a time. An engine that fails a case is restarted for the next.
func Run(ctx context.Context, cases []Case, options Options, report func(Result)) error {
	if options.MoveTime <= 0 && options.Nodes == 0 && options.Depth <= 0 {
		return errors.New("a suite needs a limit of time, nodes or depth")
	}
	q := &queue{cases: cases, early: map[int]Result{}, report: report}
	workers, ctx := errgroup.WithContext(ctx)
	for range min(max(options.Concurrency, 1), len(cases)) {
		workers.Go(func() error { return q.work(ctx, &options) })
	}
	return workers.Wait()
}

// queue deals out the cases, and holds back results that finish out of turn.
type queue struct {
	mu              sync.Mutex
	cases           []Case
	dealt, reported int
	early           map[int]Result
	report          func(Result)
}

func (q *queue) deal() (index int, found bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.dealt++
	return q.dealt - 1, q.dealt <= len(q.cases)
}

func (q *queue) deliver(index int, result Result) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.early[index] = result
	for next, ready := q.early[q.reported]; ready; next, ready = q.early[q.reported] {
		delete(q.early, q.reported)
		q.reported++
		q.report(next)
	}
}

func (q *queue) work(ctx context.Context, options *Options) error {
	var (
		engine  *client.Engine
		variant string
	)
	defer func() {
		if engine != nil {
			engine.Close()
		}
	}()
	for index, found := q.deal(); found; index, found = q.deal() {
		c, err := q.cases[index].setUp()
		if err != nil {
			return err
		}
		if engine != nil && variant != c.Position.Rules().Name {
			engine.Close()
			engine = nil
		}
		if variant = c.Position.Rules().Name; engine == nil {
			if engine, err = options.start(ctx, variant); err != nil {
				return fmt.Errorf("cannot start the engine: %w", err)
			}
		}
		result, err := options.solve(ctx, engine, c)
		if _, isFault := errors.AsType[*client.FaultError](err); isFault {
			result.Fault, engine = err.Error(), nil
		} else if err != nil {
			return err
		}
		if options.SecondKey && c.Mate > 0 {
			result.Keys = findKeys(ctx, c)
		}
		q.deliver(index, result)
	}
	return nil
}

func (o *Options) start(ctx context.Context, variant string) (*client.Engine, error) {
	engine, err := client.Start(ctx, o.Engine)
	if err != nil {
		return nil, err
	}
	err = engine.SetVariant(variant)
	for _, setting := range o.Settings {
		if name, value, _ := strings.Cut(setting, "="); err == nil {
			err = engine.SetOption(name, value)
		}
	}
	if err != nil {
		engine.Close()
		return nil, err
	}
	return engine, nil
}

func (o *Options) solve(ctx context.Context, engine *client.Engine, c *Case) (Result, error) {
	j := judge{Result: Result{Case: c}}
	if !c.Position.HasMoves() {
		return j.Result, nil
	}
	if err := engine.NewGame(); err != nil {
		return j.Result, err
	}
	request := client.Request{FEN: client.FEN(c.Position), MoveTime: o.MoveTime, Nodes: o.Nodes, Depth: o.Depth, OnInfo: j.watch}
	if o.MoveTime > 0 {
		request.Timeout = o.MoveTime + lateGrace
	}
	if o.StopAtMate && c.Mate != 0 {
		request.Enough = func() bool { return j.onTrack }
	}
	answer, err := engine.Search(request)
	if err == nil {
		j.conclude(ctx, answer)
	}
	return j.Result, err
}
