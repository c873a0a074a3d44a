package engines

import (
	"context"
	"errors"
	"net/http"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
)

// Patience is how long a hint or an evaluation waits for an engine.
const Patience = 10 * time.Second

// Pool lends engines.
type Pool struct {
	idle chan *game.Engine
}

// NewPool returns a pool that runs at most size searches at once.
func NewPool(size int) *Pool {
	p := &Pool{idle: make(chan *game.Engine, size)}
	for range size {
		p.idle <- game.NewEngine()
	}
	return p
}

// Queue waits for an engine as long as ctx lasts, and lends it to use.
func (p *Pool) Queue(ctx context.Context, use func(*game.Engine) error) error {
	select {
	case engine := <-p.idle:
		defer func() { p.idle <- engine }()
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
