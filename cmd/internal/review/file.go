package review

import (
	"context"
	"errors"
	"io"
	"iter"
	"sync"

	"halftwist/cmd/internal/game"
	"halftwist/position/pgn"
	"halftwist/search"
)

// Reviewed is one game of a file. A faulty game has only Err, and one that was
// interrupted, or that its engine failed on, is as it was read and has no Report.
type Reviewed struct {
	Game   *pgn.Game
	Report Report
	Err    error
}

// File reviews the games of a file, and yields them in their order. It holds no more
// than a few games for each engine. The sequence is cut short when ctx ends. searched
// is as for Review.
func (r Reviewer) File(ctx context.Context, games *pgn.Reader, searched func()) iter.Seq[Reviewed] {
	return func(yield func(Reviewed) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		queue := make(chan func() Reviewed, r.Engines)
		// Nothing waits for this goroutine, since a read from a pipe may never return.
		go func() {
			defer close(queue)
			for ctx.Err() == nil {
				g, err := games.Read()
				if errors.Is(err, io.EOF) {
					return
				}
				result := sync.OnceValue(func() Reviewed {
					if err != nil {
						return Reviewed{Err: err}
					}
					report, err := r.Review(ctx, g, searched)
					return Reviewed{g, report, err}
				})
				select {
				case queue <- result:
					go result()
				case <-ctx.Done():
				}
			}
		}()
		for {
			result, ok := receive(ctx, queue)
			if !ok || !yield(result()) {
				return
			}
		}
	}
}

// receive takes what is waiting even after ctx has ended, since it may be finished work.
func receive[T any](ctx context.Context, queue <-chan T) (item T, ok bool) {
	select {
	case item, ok = <-queue:
	case <-ctx.Done():
		if len(queue) > 0 {
			item, ok = <-queue
		}
	}
	return item, ok
}

// New returns a reviewer with so many engines of its own. Close it after use.
func New(config game.EngineConfig, limits search.Limits, engines int) Reviewer {
	idle := make(chan *game.Engine, engines)
	for range engines {
		idle <- config.NewEngine()
	}
	borrow := func(ctx context.Context, use func(*game.Engine) error) error {
		select {
		case engine := <-idle:
			defer func() { idle <- engine }()
			return use(engine)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return Reviewer{Limits: limits, Borrow: borrow, Engines: engines, own: idle}
}

// Close waits for the searches of reviews that were cut short, and frees the engines.
func (r Reviewer) Close() {
	for range cap(r.own) {
		(<-r.own).Close()
	}
}
