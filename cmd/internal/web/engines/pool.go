package engines

import (
	"context"
	"errors"
	"net/http"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/search"
)

// Patience is how long a hint or an evaluation waits for an engine.
const Patience = 10 * time.Second

// quickElo is the highest rating that moves in a few hundredths of a second.
const quickElo = 2500

// Pool lends engines.
type Pool struct {
	idle chan *game.Engine
	// reserve is an engine that long searches cannot take. Only a quick Pool has
	// the use of it.
	reserve chan *game.Engine
	quick   bool
}

// NewPool returns a pool that runs at most size searches at once, and one quick
// one besides. The library may be nil.
func NewPool(size int, library *game.Library) *Pool {
	p := &Pool{idle: make(chan *game.Engine, size), reserve: make(chan *game.Engine, 1)}
	for range size {
		p.idle <- library.NewEngine()
	}
	p.reserve <- library.NewEngine()
	return p
}

// Quick returns the pool for searches that take only a moment, and so should
// never wait behind long ones.
func (p *Pool) Quick() *Pool { return &Pool{idle: p.idle, reserve: p.reserve, quick: true} }

// For returns the pool for an opponent's moves.
func (p *Pool) For(o game.Opponent) *Pool {
	if o.Elo > quickElo || o.Level == search.Max {
		return p
	}
	return p.Quick()
}

// Queue waits for an engine as long as ctx lasts, and lends it to use.
func (p *Pool) Queue(ctx context.Context, use func(*game.Engine) error) error {
	var reserve chan *game.Engine
	if p.quick {
		reserve = p.reserve
	}
	select {
	case engine := <-p.idle:
		defer func() { p.idle <- engine }()
		return use(engine)
	case engine := <-reserve:
		defer func() { reserve <- engine }()
		return use(engine)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Try is like Queue, but refuses once it has waited for Patience.
func (p *Pool) Try(ctx context.Context, use func(*game.Engine) error) error {
	busy := api.Refuse(http.StatusServiceUnavailable, "the engine is busy with other searches (limit %d at once): try again shortly", cap(p.idle))
	ctx, cancel := context.WithTimeoutCause(ctx, Patience, busy)
	defer cancel()
	err := p.Queue(ctx, use)
	if errors.Is(err, game.ErrOver) {
		return api.Refuse(http.StatusConflict, "%v", err)
	}
	return err
}
