package engines

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
)

const (
	maxEndless = 16
	// maxIdle engines are kept for later. The others give back their memory or process.
	maxIdle = 2
	// leastTurn is how long an endless search runs before it will make way.
	leastTurn = 500 * time.Millisecond
)

// endless holds the engines of the searches that have no end in sight. Each takes a
// place in the pool, but has an engine of its own, and so forgets nothing while it makes way.
type endless struct {
	lock sync.Mutex
	idle []*game.Engine
	lent int
}

// Endless calls think, whose turn ends when another search is waiting. It then calls
// it again with the same engine, until it returns within a turn or ctx ends.
func (p *Pool) Endless(ctx context.Context, think func(turn context.Context, engine *game.Engine) error) error {
	var own *game.Engine
	for {
		var taken place
		select {
		case taken = <-p.idle:
		case <-ctx.Done():
			return ctx.Err()
		}
		if own == nil {
			if own = p.endless.take(p.config); own == nil {
				p.idle <- taken
				return api.Refuse(http.StatusServiceUnavailable, "too many positions are being analysed (limit %d at once): try again shortly", maxEndless)
			}
			defer p.endless.giveBack(own)
		}
		turn, end := context.WithCancel(ctx)
		var holder sync.WaitGroup
		holder.Go(func() {
			p.hold(turn, taken)
			end()
		})
		err := think(turn, own)
		finished := turn.Err() == nil
		end()
		holder.Wait()
		if err = cmp.Or(err, ctx.Err()); err != nil || finished {
			return err
		}
	}
}

// hold keeps a place until ctx ends or another search takes it. A channel hands
// what it is sent straight to a waiting receiver, so an offer that can be taken
// back had no takers.
func (p *Pool) hold(ctx context.Context, taken place) {
	for tick := time.Tick(leastTurn); ; {
		select {
		case <-ctx.Done():
			p.idle <- taken
			return
		case <-tick:
			p.idle <- taken
		}
		select {
		case taken = <-p.idle:
		default:
			return
		}
	}
}

// take returns an engine, or nil if too many are lent.
func (e *endless) take(config game.EngineConfig) *game.Engine {
	e.lock.Lock()
	defer e.lock.Unlock()
	if e.lent == maxEndless {
		return nil
	}
	if e.lent++; len(e.idle) == 0 {
		return config.NewEngine()
	}
	engine := e.idle[len(e.idle)-1] // the last one used knows most about the next position
	e.idle = e.idle[:len(e.idle)-1]
	return engine
}

func (e *endless) giveBack(engine *game.Engine) {
	e.lock.Lock()
	e.lent, e.idle = e.lent-1, append(e.idle, engine)
	var oldest *game.Engine
	if len(e.idle) > maxIdle {
		oldest, e.idle = e.idle[0], e.idle[1:]
	}
	e.lock.Unlock()
	if oldest != nil {
		oldest.Close()
	}
}
