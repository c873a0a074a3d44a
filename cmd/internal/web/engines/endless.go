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
	// maxIdle engines of endless searches are kept for later.
	maxIdle = 2
	// leastTurn is how long an endless search runs before it will make way.
	leastTurn = 500 * time.Millisecond
)

// Endless calls think, whose turn ends when another search is waiting. It then calls
// it again with the same engine, until it returns within a turn or ctx ends. The engine
// is its own, and so forgets nothing while it makes way.
func (p *Pool) Endless(ctx context.Context, think func(turn context.Context, engine *game.Engine) error) error {
	var own *game.Engine
	for {
		select {
		case <-p.idle:
		case <-ctx.Done():
			return ctx.Err()
		}
		if own == nil {
			if !p.analyses.TryAcquire(1) {
				p.idle <- place{}
				return api.Refuse(http.StatusServiceUnavailable, "too many positions are being analysed (limit %d at once): try again shortly", maxEndless)
			}
			own = p.endless.take()
			defer p.analyses.Release(1)
			defer p.endless.giveBack(own)
		}
		turn, end := context.WithCancel(ctx)
		var holder sync.WaitGroup
		holder.Go(func() {
			p.hold(turn)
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
func (p *Pool) hold(ctx context.Context) {
	for tick := time.Tick(leastTurn); ; {
		select {
		case <-ctx.Done():
			p.idle <- place{}
			return
		case <-tick:
			p.idle <- place{}
		}
		select {
		case <-p.idle:
		default:
			return
		}
	}
}
