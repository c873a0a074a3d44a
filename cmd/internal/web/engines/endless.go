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
	// leastTurn is how long an endless search runs before it will make way.
	leastTurn = 500 * time.Millisecond
)

// Endless runs the searches that have no end in sight. Each takes a place in the
// pool, but has an engine of its own, and so forgets nothing while it makes way.
type Endless struct {
	pool *Pool
	lock sync.Mutex
	idle []*game.Engine
	lent int
}

// Endless returns a new set of engines for endless searches.
func (p *Pool) Endless() *Endless { return &Endless{pool: p} }

// Run calls think, whose turn ends when another search is waiting. It then calls
// it again with the same engine, until it returns within a turn or ctx ends.
func (e *Endless) Run(ctx context.Context, think func(turn context.Context, engine *game.Engine) error) error {
	var own *game.Engine
	for {
		var place *game.Engine
		select {
		case place = <-e.pool.idle:
		case <-ctx.Done():
			return ctx.Err()
		}
		if own == nil {
			if own = e.take(place); own == nil {
				e.pool.idle <- place
				return api.Refuse(http.StatusServiceUnavailable, "too many positions are being analysed (limit %d at once): try again shortly", maxEndless)
			}
			defer e.giveBack(own)
		}
		turn, end := context.WithCancel(ctx)
		var holder sync.WaitGroup
		holder.Go(func() {
			e.pool.hold(turn, place)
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
func (p *Pool) hold(ctx context.Context, place *game.Engine) {
	for tick := time.Tick(leastTurn); ; {
		select {
		case <-ctx.Done():
			p.idle <- place
			return
		case <-tick:
			p.idle <- place
		}
		select {
		case place = <-p.idle:
		default:
			return
		}
	}
}

// take returns an engine like model, or nil if too many are lent.
func (e *Endless) take(model *game.Engine) *game.Engine {
	e.lock.Lock()
	defer e.lock.Unlock()
	if e.lent == maxEndless {
		return nil
	}
	if e.lent++; len(e.idle) == 0 {
		return model.Another()
	}
	engine := e.idle[len(e.idle)-1] // the last one used knows most about the next position
	e.idle = e.idle[:len(e.idle)-1]
	return engine
}

func (e *Endless) giveBack(engine *game.Engine) {
	e.lock.Lock()
	defer e.lock.Unlock()
	e.lent, e.idle = e.lent-1, append(e.idle, engine)
}
