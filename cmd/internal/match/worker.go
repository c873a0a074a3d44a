package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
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
		w.console.warn(refused...)
		w.builds[index].digest = w.builds[index].sum(engine.Name())
		if w.tuning != nil {
			if err := checkTunable(engine, w.match.Tune.Params); err != nil {
				return fmt.Errorf("cannot tune %s: %w", strings.TrimSuffix(settings.Name, "+"), err)
			}
			w.builds[1] = w.builds[0]
			return nil // the other engine is the same
		}
		threads, _ := engine.Option("Threads")
		hash, _ := engine.Option("Hash")
		w.table.Threads[index], w.table.Hash[index] = threads.Value, hash.Value
		w.keepOnly(0, 1)
	}
	return nil
}

func (r *runner) engineConfig(index int) client.Config {
	settings := &r.match.Engines[index]
	return client.Config{
		Command: cmp.Or(settings.Command, r.self), Args: settings.Args, Dir: settings.Dir,
		Timeouts: r.match.Timeouts.Scaled(cmp.Or(settings.TimeoutScale, 1)),
	}
}

// start runs an engine and sets it up. It also tells of the options that it refused.
func (w *worker) start(index int) (engine *client.Engine, refused []string, err error) {
	settings, config := &w.match.Engines[index], w.engineConfig(index)
	config.Log, config.Stderr = w.console.engineLog(settings.Name, w.id), w.console.file(settings.Stderr)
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
			refused = append(refused, describeRefusal(settings.Name, engine, option, err, w.match.ForFramework))
		}
	}
	return engine, refused, nil
}

// engine returns an engine's process, which it starts if there is none.
func (w *worker) engine(index int) (*client.Engine, error) {
	if engine := w.running[index]; engine != nil {
		return engine, nil
	}
	name := w.match.Engines[index].Name
	engine, _, err := w.start(index)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", name, err)
	}
	if !w.builds[index].holds(engine.Name()) {
		return nil, fmt.Errorf("%w: %s has been rebuilt or changed since it began; put the old build back, and add -resume", ErrStopped, name)
	}
	return engine, nil
}

func (w *worker) players(task *assignment) (players [2]referee.Player) {
	// Engines with one book play the same line in both games of an opening.
	random := rand.New(rand.NewPCG(^w.seed, uint64(task.Opening)))
	for side, index := range task.Players {
		players[side] = referee.Player{Engine: &w.match.Engines[index], Prepare: func() (*client.Engine, error) {
			engine, err := w.engine(index)
			if err != nil {
				return nil, err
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
		if book := w.books[index]; book != nil {
			players[side].BookMove = func(pos position.Position) position.Move { return book.DrawBookMove(pos, nil, random) }
		}
	}
	return players
}

func (w *worker) terms(task *assignment) referee.Terms {
	m := w.match
	terms := referee.Terms{
		Rules: m.Adjudication, Prober: w.prober, Quote: m.PGN.MatchLines,
		CheckLines: m.Strict || m.CheckMatePVs || m.ForFramework, CheckMates: m.CheckMatePVs,
	}
	if m.ShowLatency {
		terms.OnTurn = func(side position.Color, turn *referee.Turn) { w.console.showLatency(w.name(task, side), turn) }
	}
	return terms
}

func (w *worker) playGames() error {
	for w.ctx.Err() == nil {
		task, err := w.deal()
		if task == nil {
			return err
		}
		w.keepOnly(task.Players[:]...)
		w.console.printf("%s", w.narrator.Started(task.Fixture))
		game, err := referee.Play(task.opening, w.players(task), w.terms(task))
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
