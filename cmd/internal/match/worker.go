package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/position"
	"halftwist/uci/client"
)

// worker plays one game at a time, with engine processes of its own.
type worker struct {
	*runner
	ctx context.Context
	id  int
	// running holds processes by their engine's index.
	running map[int]*client.Engine
}

func (r *runner) newWorker(ctx context.Context, id int) *worker {
	return &worker{runner: r, ctx: ctx, id: id, running: map[int]*client.Engine{}}
}

// auditionEngines starts each engine once, so that a wrong command or option is
// reported before any game, and only once.
func (w *worker) auditionEngines() error {
	for index, settings := range w.match.Engines {
		engine, refused, err := w.start(index)
		if err != nil {
			if fault, ok := errors.AsType[*client.FaultError](err); ok && fault.Stderr != "" {
				err = fmt.Errorf("%w, after writing:\n%s", err, fault.Stderr)
			}
			return fmt.Errorf("cannot start %s: %w", settings.Name, err)
		}
		for _, refusal := range refused {
			w.console.warn(fmt.Sprintf("%s: %v; it plays without that setting", settings.Name, refusal))
		}
		if w.tuning != nil {
			if err := checkTunable(engine, w.match.Tune.Params); err != nil {
				return fmt.Errorf("cannot tune %s: %w", strings.TrimSuffix(settings.Name, "+"), err)
			}
			return nil // the other engine is the same
		}
		threads, _ := engine.Option("Threads")
		hash, _ := engine.Option("Hash")
		w.table.Threads[index], w.table.Hash[index] = threads.Value, hash.Value
		w.keepOnly(0, 1)
	}
	return nil
}

// start runs an engine and sets it up. It also returns the options that it refused.
func (w *worker) start(index int) (engine *client.Engine, refused []error, err error) {
	settings := &w.match.Engines[index]
	config := client.Config{
		Command: cmp.Or(settings.Command, w.self), Args: settings.Args, Dir: settings.Dir,
		Timeouts: w.match.Timeouts.Scaled(cmp.Or(settings.TimeoutScale, 1)),
		Log:      w.console.engineLog(settings.Name, w.id), Stderr: w.console.file(settings.Stderr),
	}
	if w.processors != nil {
		config.CPUs = w.processors[w.id]
	}
	engine, err = client.Start(w.ctx, config)
	if err != nil {
		return nil, nil, err
	}
	w.running[index] = engine
	for _, command := range settings.Commands() {
		if err := engine.Send(command); err != nil {
			return nil, nil, err
		}
	}
	if err := engine.SetVariant(w.match.Variant.Name); err != nil {
		return nil, nil, err
	}
	for _, option := range settings.AllOptions() {
		err := engine.SetOption(option.Name, option.Value)
		if _, isFault := errors.AsType[*client.FaultError](err); isFault {
			return nil, nil, err
		} else if err != nil {
			refused = append(refused, err)
		}
	}
	return engine, refused, nil
}

func (w *worker) player(task *assignment, side position.Color) referee.Player {
	index := task.Players[side]
	return referee.Player{Engine: &w.match.Engines[index], Prepare: func() (engine *client.Engine, err error) {
		if engine = w.running[index]; engine == nil {
			if engine, _, err = w.start(index); err != nil {
				return nil, fmt.Errorf("cannot start %s: %w", w.match.Engines[index].Name, err)
			}
		}
		if w.tuning != nil {
			for _, option := range task.tuned[index] {
				if err := engine.SetOption(option.Name, option.Value); err != nil {
					return nil, err
				}
			}
		}
		return engine, engine.NewGame()
	}}
}

func (w *worker) playGames() error {
	for w.ctx.Err() == nil {
		task, err := w.deal()
		if task == nil {
			return err
		}
		w.keepOnly(task.Players[:]...)
		w.console.printf("%s", w.narrator.Started(task.Fixture))
		game, err := referee.Play(task.opening, [2]referee.Player{w.player(task, position.White), w.player(task, position.Black)},
			referee.Terms{Rules: w.match.Adjudication, Prober: w.prober, CheckLines: w.match.Strict})
		if err != nil {
			return err
		}
		if err := w.record(task, game); err != nil {
			return err
		}
		w.keepOnly(slices.DeleteFunc(slices.Clone(task.Players[:]), func(index int) bool {
			return w.match.Engines[index].Restart || game.Fault != nil && index == task.Players[game.Culprit]
		})...)
		select {
		case <-w.ctx.Done():
		case <-time.After(w.match.Wait):
		}
	}
	return nil
}

// keepOnly ends the processes of all other engines, so that a tournament needs no
// more memory than a match.
func (w *worker) keepOnly(indexes ...int) {
	var closing sync.WaitGroup
	for index, engine := range w.running {
		if !slices.Contains(indexes, index) {
			closing.Go(engine.Close)
			delete(w.running, index)
		}
	}
	closing.Wait()
}

func (w *worker) close() { w.keepOnly() }
