package engines

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
	"halftwist/search"
)

// Patience is how long a hint or an evaluation waits for an engine.
const Patience = 10 * time.Second

// quickElo is the highest rating that moves in a few hundredths of a second.
const quickElo = 2500

// Config sets up a Pool.
type Config struct {
	// Size is how many searches each program, and the built-in engine, may run at once.
	Size int
	// Library may be nil.
	Library *game.Library
	// Threads and Hash are for each engine but the quick ones. 0 leaves the default.
	Threads, Hash int
	// Programs are the outside engines. They are the caller's to close.
	Programs []*external.Program
}

// place is the right to search.
type place struct{}

// Pool lends engines of one kind.
type Pool struct {
	config game.EngineConfig
	idle   chan place
	// reserve is a place that long searches cannot take. Only a quick Pool has
	// the use of it.
	reserve chan place
	quick   bool
	// The small engines are for quick searches, each of which clears one.
	full, small, endless *stack
	// analyses counts the endless searches.
	analyses *semaphore.Weighted
	// all has the pool of the built-in engine, and then that of each program.
	all []*Pool
}

// New returns the pool of the built-in engine, which runs one quick search besides
// those that config allows. Named leads from it to the others.
func New(config Config) *Pool {
	all := make([]*Pool, 1+len(config.Programs))
	for i, program := range slices.Insert(slices.Clone(config.Programs), 0, nil) {
		full := game.EngineConfig{Program: program, Library: config.Library, Threads: config.Threads, Hash: config.Hash}
		quick := game.EngineConfig{Program: program, Library: config.Library}
		p := &Pool{config: full, idle: make(chan place, config.Size), reserve: make(chan place, 1), analyses: semaphore.NewWeighted(maxEndless), all: all}
		p.full, p.small, p.endless = &stack{config: full, keep: config.Size}, &stack{config: quick, keep: config.Size + 1}, &stack{config: full, keep: maxIdle}
		for range config.Size {
			p.idle <- place{}
		}
		p.reserve <- place{}
		all[i] = p
	}
	return all[0]
}

// Name returns what the pool's engines are called.
func (p *Pool) Name() string { return p.config.Name() }

// IsOutside reports whether the pool's engines are another program.
func (p *Pool) IsOutside() bool { return p.config.Program != nil }

// Variants names the games that the pool's engines play.
func (p *Pool) Variants() []string {
	return slices.DeleteFunc(game.Variants(), func(name string) bool { return p.IsOutside() && p.config.Program.Plays(name) != nil })
}

// Outside returns the pools of the outside engines.
func (p *Pool) Outside() []*Pool { return p.all[1:] }

// Named returns the pool of the engine with that name, or with "" the built-in
// one's, for a game. A name is only ever looked up: it never reaches a command line.
func (p *Pool) Named(name string, rules *position.Rules) (*Pool, error) {
	var names []string
	for _, pool := range p.all {
		if name != "" && name != pool.Name() {
			names = append(names, pool.Name())
			continue
		}
		if err := pool.config.Plays(rules); err != nil {
			return nil, api.Refuse(http.StatusBadRequest, "%v", err)
		}
		return pool, nil
	}
	return nil, api.Refuse(http.StatusBadRequest, "there is no engine %.60q: this server was started with %s", name, strings.Join(names, ", "))
}

// Quick returns the pool for searches that take only a moment, and so should
// never wait behind long ones.
func (p *Pool) Quick() *Pool {
	quick := *p
	quick.quick = true
	return &quick
}

// For returns the pool for an opponent's moves.
func (p *Pool) For(o game.Opponent) *Pool {
	if p.IsOutside() || o.Elo > quickElo || o.Level == search.Max {
		return p
	}
	return p.Quick()
}

// Queue waits for an engine as long as ctx lasts, and lends it to use.
func (p *Pool) Queue(ctx context.Context, use func(*game.Engine) error) error {
	var reserve chan place
	engines := p.full
	if p.quick {
		reserve, engines = p.reserve, p.small
	}
	select {
	case <-p.idle:
		defer func() { p.idle <- place{} }()
	case <-reserve:
		defer func() { reserve <- place{} }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	engine := engines.take()
	defer engines.giveBack(engine)
	return use(engine)
}

// Try is like Queue, but refuses once it has waited for Patience.
func (p *Pool) Try(ctx context.Context, use func(*game.Engine) error) error {
	busy := api.Refuse(http.StatusServiceUnavailable, "the engine is busy with other searches (limit %d at once): try again shortly", cap(p.idle))
	ctx, cancel := context.WithTimeoutCause(ctx, Patience, busy)
	defer cancel()
	err := p.Queue(ctx, use)
	switch {
	case errors.Is(err, game.ErrOver):
		return api.Refuse(http.StatusConflict, "%v", err)
	case external.IsFault(err):
		return api.Refuse(http.StatusBadGateway, "%v", err)
	}
	return err
}
