package search

import (
	"context"
	"fmt"
	"sync"

	"halftwist/eval"
	"halftwist/internal/memory"
	"halftwist/position"
	"halftwist/search/internal/processors"
)

const (
	// DefaultHash is a new engine's table size, in megabytes.
	DefaultHash = 16
	// MaxHash is the largest table size, in megabytes.
	MaxHash = 1 << 20
	// MaxThreads is the most threads that an engine can use.
	MaxThreads = 1024
	// MaxDepth is the last iteration of any search.
	MaxDepth = 240

	// threadBytes is about the most memory that one thread takes.
	threadBytes = 16 << 20
)

// Setup is what the search must know about one game.
type Setup struct {
	// NewEvaluator is called once for each thread.
	NewEvaluator func() eval.Evaluator
	// Params may be left out, for the defaults.
	Params Params
	// NewMateEvaluator, unless nil, gives the evaluator of a search for mates, which runs
	// beside the main one while a side is hemmed in or far behind.
	NewMateEvaluator func() eval.MateEvaluator
	// Prober may be nil.
	Prober eval.Prober
}

// Engine keeps what carries over from one search to the next. It takes one call
// at a time, but any number of engines can run side by side.
type Engine struct {
	setup      Setup
	megabytes  int
	threads    int
	tt         transpositionTable
	workers    []*worker
	mateHelper *mateHelper
}

// New returns an engine with one thread and DefaultHash. It takes its memory
// only when it is first needed.
func New(setup Setup) *Engine {
	setup.Params.fill()
	return &Engine{setup: setup, megabytes: DefaultHash, threads: 1}
}

// Configure changes the game or its evaluator, and forgets all that was learned.
func (e *Engine) Configure(setup Setup) {
	setup.Params.fill()
	e.setup, e.workers, e.mateHelper = setup, nil, nil
	e.tt.clear(e.threads)
}

// Params returns the engine's own settings, which may be changed between searches.
func (e *Engine) Params() *Params { return &e.setup.Params }

// SetProber changes the endgame tables; nil means none.
func (e *Engine) SetProber(prober eval.Prober) { e.setup.Prober = prober }

// SetHash resizes and empties the TT, unless it has that size already. After
// an error the old table is still in place.
func (e *Engine) SetHash(megabytes int) error {
	if megabytes < 1 || megabytes > MaxHash {
		return fmt.Errorf("the hash size must be from 1 to %d MB, not %d", MaxHash, megabytes)
	}
	if megabytes == e.megabytes {
		return nil
	}
	if err := e.tt.resize(megabytes); err != nil {
		return fmt.Errorf("cannot get %d MB of memory, so the hash stays at %d MB: %w", megabytes, e.megabytes, err)
	}
	e.megabytes = megabytes
	return nil
}

// SetThreads changes the number of threads that search.
func (e *Engine) SetThreads(threads int) error {
	if threads < 1 || threads > MaxThreads {
		return fmt.Errorf("the number of threads must be from 1 to %d, not %d", MaxThreads, threads)
	}
	if threads > e.threads {
		// Go's heap answers a refusal with a crash, so ask the system first.
		trial, err := memory.Allocate(uint64(threads) * threadBytes)
		if err != nil {
			return fmt.Errorf("cannot get the memory for %d threads, so they stay at %d: %w", threads, e.threads, err)
		}
		trial.Free()
	}
	e.threads = threads
	if len(e.workers) > threads {
		clear(e.workers[threads:])
		e.workers = e.workers[:threads]
	}
	return nil
}

// Prepare takes now the memory that a search would otherwise take on the clock.
func (e *Engine) Prepare(rules *position.Rules) {
	e.allocate(rules)
	e.tt.touch(e.threads)
}

func (e *Engine) allocate(rules *position.Rules) {
	e.tt.ensure(e.megabytes)
	if len(e.workers) > 0 && e.workers[0].rules.Name != rules.Name {
		e.Configure(e.setup)
	}
	for i := len(e.workers); i < e.threads; i++ {
		w := newWorker(rules, e.setup.NewEvaluator(), &e.tt)
		e.workers = append(e.workers, w)
		w.index, w.history.structureCorrections = i, e.workers[i-i%teamSize].history.structureCorrections
	}
	if e.mateHelper == nil && e.setup.NewMateEvaluator != nil {
		e.mateHelper = newMateHelper(rules, e.setup.NewMateEvaluator(), &e.tt)
	}
}

// NewGame forgets all that earlier searches learned.
func (e *Engine) NewGame() {
	e.ClearHash()
	for _, w := range e.workers {
		w.history.clear()
		w.completedDepth = 0 // so that the last game's score sets no pace
	}
	if e.mateHelper != nil {
		e.mateHelper.history.clear()
	}
}

// ClearHash empties the TT.
func (e *Engine) ClearHash() { e.tt.clear(e.threads) }

// Close gives the engine's memory back without waiting for the collector. A
// later search takes it again.
func (e *Engine) Close() {
	e.tt.release()
	e.workers, e.mateHelper = nil, nil
}

// Search finds the best move, and returns when a limit is reached or ctx ends.
// It leaves pos as it is, and counts the moves that led to it toward repetition.
//
// Unless report is nil it is called on the caller's goroutine, at least once,
// and last with the Report that the Result holds. If Result.Err is set, nothing
// was searched or reported.
func (e *Engine) Search(ctx context.Context, pos position.Position, limits Limits, report func(Report)) Result {
	e.setup.Params.fill()
	j := newJob(ctx, limits, &e.setup, report)
	if err := e.admit(pos); err != nil {
		return Result{Err: err}
	}
	e.tt.newSearch()
	j.workers = e.workers
	j.listRootMoves(pos)
	if limits.Mate > 0 {
		j.hunt = newMateHunt(j, pos, e.megabytes)
	}
	if e.setup.NewMateEvaluator != nil && !j.ranked && e.mateHelper.mateEvaluator.Knows(pos) {
		j.mateHelper, e.mateHelper.root = e.mateHelper, pos
	}
	for _, w := range j.workers {
		w.begin(j, pos)
	}

	if len(j.rootMoves) == 0 {
		defer j.holdResult()
		return j.finish([]Line{j.leader().finalPosition()})
	}
	var helpers sync.WaitGroup
	for _, w := range j.workers[1:] {
		helpers.Go(func() {
			processors.Place(w.index, len(j.workers))
			w.deepen()
		})
	}
	j.leader().deepen()
	j.holdResult()
	j.stop.Store(true)
	helpers.Wait()

	chosen := j.vote()
	if j.mateHelper != nil {
		chosen = j.mateHelper.finish(chosen)
	}
	return j.finish(chosen.lines(chosen.findings))
}
