package external

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"halftwist/uci/client"
	"halftwist/variants"
)

// Option is a UCI option and the value to give it.
type Option struct{ Name, Value string }

// Config says how to run a program.
type Config struct {
	// Command is a program, which may be followed by its arguments.
	Command string
	// Name, if set, is shown instead of the one that the engine gives.
	Name     string
	Options  []Option
	Timeouts client.Timeouts
}

// Program is an engine that has been seen to start and to take its options. It
// is safe for concurrent use.
type Program struct {
	config Config
	name   string
	// refusals says why the engine cannot play a variant.
	refusals map[string]error
	life     context.Context
	end      context.CancelFunc

	lock sync.Mutex
	// spare is the process that Open tried, kept for the first Engine.
	spare *client.Engine
}

// Open tries a program, so that a wrong command or option is refused at once.
func Open(config Config) (*Program, error) {
	p := &Program{config: config, refusals: map[string]error{}}
	p.life, p.end = context.WithCancel(context.Background())
	process, err := p.start()
	for _, o := range config.Options {
		if err == nil {
			err = process.CheckOption(o.Name, o.Value) // they are set once the variant is
		}
	}
	if err != nil {
		p.end()
		return nil, fmt.Errorf("--engine %s: %w%s", config.Command, err, lastWords(err))
	}
	p.spare, p.name = process, printable(cmp.Or(config.Name, process.Name(), filepath.Base(config.Command)))
	for _, variant := range variants.Names() {
		if err := process.Plays(variant); err != nil {
			p.refusals[variant] = fmt.Errorf("%s %w", p.name, err)
		}
	}
	return p, nil
}

// Name returns what to call the engine. It is short, and has no control characters.
func (p *Program) Name() string { return p.name }

// Plays returns nil, or the reason why the engine cannot play the named variant.
func (p *Program) Plays(variant string) error { return p.refusals[variant] }

// Close ends all of the program's processes. It does nothing to a nil Program.
func (p *Program) Close() {
	if p == nil {
		return
	}
	if spare := p.takeSpare(); spare != nil {
		spare.Close()
	}
	p.end()
}

func (p *Program) takeSpare() (spare *client.Engine) {
	p.lock.Lock()
	defer p.lock.Unlock()
	spare, p.spare = p.spare, nil
	return spare
}

func (p *Program) start() (*client.Engine, error) {
	if spare := p.takeSpare(); spare != nil {
		return spare, nil
	}
	return client.Start(p.life, client.Config{Command: p.config.Command, Timeouts: p.config.Timeouts})
}

// setAll sets the options that do not have their values already.
func setAll(process *client.Engine, options []Option) error {
	for _, o := range options {
		if now, ok := process.Option(o.Name); ok && now.Type != "button" && now.Value == o.Value {
			continue
		}
		if err := process.SetOption(o.Name, o.Value); err != nil {
			return err
		}
	}
	return nil
}

// printable makes an engine's words safe for a terminal and for a PGN tag.
func printable(text string) string {
	const most = 120
	return fmt.Sprintf("%.*s", most, strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, text))
}
