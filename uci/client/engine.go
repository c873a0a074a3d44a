package client

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"
)

// Config says how to run an engine.
type Config struct {
	// Command is a program, sought in Dir, the current folder and the PATH. It
	// may be followed by arguments, as SplitArguments reads them.
	Command string
	Args    []string
	// Dir is the engine's working folder. Empty means the host's.
	Dir      string
	Timeouts Timeouts
	// Log, if set, is shown every line sent and received. While the engine
	// ponders or may be stopped, it is called from two goroutines.
	Log func(sent bool, line string)
	// Stderr, if set, gets a copy of the engine's standard error. It should not fail.
	Stderr io.Writer
	// CPUs, if set, are the only processors that the engine may use. Only Linux
	// and Windows can bind a process.
	CPUs []int
}

// Timeouts bound the waits for an engine. Zero fields take their defaults.
type Timeouts struct {
	// Startup is the wait for uciok: 10 s.
	Startup time.Duration
	// NewGame is the wait for readyok after ucinewgame and any options: 60 s.
	NewGame time.Duration
	// Ping is every other wait, and the silence allowed to a search that has no
	// time limit: 30 s.
	Ping time.Duration
	// Stop is the wait for bestmove once Request.Stop has ended a search: 5 s.
	Stop time.Duration
}

// Scaled returns the timeouts, or their defaults, multiplied by a factor.
func (t Timeouts) Scaled(factor float64) Timeouts {
	scale := func(given, usual time.Duration) time.Duration {
		return time.Duration(factor * float64(cmp.Or(given, usual)))
	}
	return Timeouts{
		scale(t.Startup, 10*time.Second), scale(t.NewGame, 60*time.Second), scale(t.Ping, 30*time.Second), scale(t.Stop, 5*time.Second),
	}
}

// Engine is a running engine. It is not safe for concurrent use.
type Engine struct {
	conn         *connection
	timeouts     Timeouts
	name, author string
	options      []Option

	askedTunables bool
	pondering     *pondering
}

// Start runs an engine and reads its name and options. When ctx ends the engine
// is killed, and calls return ctx's error.
func Start(ctx context.Context, config Config) (*Engine, error) {
	conn, err := connect(ctx, config)
	if err != nil {
		return nil, err
	}
	e := &Engine{conn: conn, timeouts: config.Timeouts.Scaled(1)}
	if err := e.exchange(e.timeouts.Startup, "uciok", e.introduce, "uci"); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Engine) introduce(words []string) {
	switch {
	case words[0] == "option" && len(e.options) < maxOptions:
		if option, ok := parseOption(words[1:]); ok {
			e.options = append(e.options, option)
		}
	case words[0] == "id" && len(words) > 2 && words[1] == "name":
		e.name = strings.Join(words[2:], " ")
	case words[0] == "id" && len(words) > 2 && words[1] == "author":
		e.author = strings.Join(words[2:], " ")
	}
}

// exchange sends commands and reads up to a reply, showing other lines to see.
func (e *Engine) exchange(limit time.Duration, reply string, see func(words []string), commands ...string) error {
	if err := e.conn.send(limit, reply, commands...); err != nil {
		return err
	}
	for {
		words, err := e.conn.receive()
		if err != nil {
			return err
		}
		if words[0] == reply {
			return e.conn.rest()
		}
		if see != nil {
			see(words)
		}
	}
}

// Name returns what the engine gave as "id name".
func (e *Engine) Name() string { return e.name }

// Author returns what the engine gave as "id author".
func (e *Engine) Author() string { return e.author }

// Send writes a command that has no reply.
func (e *Engine) Send(command string) error {
	if err := e.conn.send(e.timeouts.NewGame, "reading of commands", command); err != nil {
		return err
	}
	return e.conn.rest()
}

// NewGame sends ucinewgame, and waits until the engine is ready.
func (e *Engine) NewGame() error {
	return e.exchange(e.timeouts.NewGame, "readyok", nil, "ucinewgame", "isready")
}

// Abandon kills the engine, which ends a call to it as a stall. Unlike the other
// methods it may be called from any goroutine.
func (e *Engine) Abandon() {
	e.conn.expired.Store(true)
	e.conn.process.kill()
}

// Close asks the engine to quit, and kills it if it has not within a second.
// It may be called more than once.
func (e *Engine) Close() {
	if e.pondering != nil {
		e.takeBack("stop", exitGrace, "exit")
	}
	if e.conn.send(exitGrace, "exit", "quit") == nil {
		_ = e.conn.process.input.Close() // for an engine that waits for EOF
		e.conn.process.awaitExit()
	}
	e.conn.close()
	e.conn.err = cmp.Or(e.conn.err, errors.New("the engine is closed"))
}
