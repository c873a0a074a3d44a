package settings

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"halftwist/uci/client"
)

// The clock of an engine that is given no limit at all.
const defaultBase, defaultIncrement = 2 * time.Second, 20 * time.Millisecond

const maxTimeoutScale = 1000

// Engine is one player.
type Engine struct {
	Name string
	// Command is empty for halftwist itself.
	Command, Dir string
	Args         []string
	// Init holds commands to send at start-up.
	Init    []string
	Options []Option
	Limits  Limits
	Habits
	// Book is a book that moves for the engine, up to the move BookDepth unless that is 0.
	Book      string `json:",omitzero"`
	BookDepth int    `json:",omitzero"`
	// Stderr is a file for the engine's standard error, or empty.
	Stderr string `json:"-"`
	// Debug has the engine sent "debug on".
	Debug bool `json:"-"`
	// TimeoutScale multiplies the waits for the engine, unless it is 0.
	TimeoutScale float64 `json:"-"`

	// typed leaves out what conf= said, as the fingerprints of saved matches do.
	typed Habits
	// ignored names the settings of conf= that have no effect here.
	ignored []string
}

// Habits are the ways of an engine that the runner must follow.
type Habits struct {
	// Restart gives every game a new process.
	Restart bool
	Ponder  bool `json:",omitzero"`
	// WhitePOV is for an engine whose scores are always White's.
	WhitePOV bool `json:",omitzero"`
}

// Option is a UCI option's name and value.
type Option struct{ Name, Value string }

func (e *Engine) setOption(name, value string) {
	e.Options = slices.DeleteFunc(e.Options, func(o Option) bool { return strings.EqualFold(o.Name, name) })
	e.Options = append(e.Options, Option{name, value})
}

// Commands returns what the engine is sent when it has started.
func (e *Engine) Commands() []string {
	if e.Debug {
		return append(slices.Clone(e.Init), "debug on")
	}
	return e.Init
}

// AllOptions adds Ponder to the options of an engine that is to ponder.
func (e *Engine) AllOptions() []Option {
	if e.Ponder {
		return append(slices.Clone(e.Options), Option{"Ponder", "true"})
	}
	return e.Options
}

func (e *Engine) keys() keys {
	return keys{
		"cmd": text(&e.Command), "name": text(&e.Name), "dir": text(&e.Dir),
		"conf": e.loadConfiguration,
		"arg": func(arg string) error {
			e.Args = append(e.Args, arg)
			return nil
		},
		"args": func(text string) error {
			args, err := client.SplitArguments(text)
			e.Args = append(e.Args, args...)
			return err
		},
		"initstr": func(text string) error {
			e.Init = append(e.Init, strings.Split(strings.ReplaceAll(text, `\n`, "\n"), "\n")...)
			return nil
		},
		"proto": only("uci"),
		"trust": boolean(new(bool)), // a UCI engine claims no results
		"book":  text(&e.Book), "bookdepth": count(&e.BookDepth, 1),
		"restart": choice(&e.Restart, map[string]bool{"on": true, "off": false, "auto": false}),
		"ponder":  boolean(&e.Ponder), "whitepov": boolean(&e.WhitePOV), "debug": boolean(&e.Debug),
		"stderr": text(&e.Stderr), "tscale": decimal(&e.TimeoutScale, 0.01, maxTimeoutScale),
		"tc": e.Limits.setClock, "st": e.Limits.setMoveTime,
		"timemargin": milliseconds(&e.Limits.Margin, 0),
		"nodes":      integer(&e.Limits.Nodes, 0, math.MaxInt64),
		"depth":      count(&e.Limits.Depth, 0), "plies": count(&e.Limits.Depth, 0),
		"option.NAME": nil, // read by Engine.read, and listed here for errors
	}
}

func (e *Engine) read(words []string) error {
	for _, word := range words {
		if slices.Contains([]string{"ponder", "whitepov", "debug", "trust"}, word) {
			word += "=true"
		}
		option, isOption := strings.CutPrefix(word, "option.")
		name, value, hasValue := strings.Cut(option, "=")
		switch {
		case !isOption:
			if err := e.keys().readOne(word); err != nil {
				return err
			}
		case name == "" || strings.ContainsAny(option, "\r\n"):
			return fmt.Errorf("%.60q: write option.NAME=VALUE, on one line", word)
		case !hasValue:
			e.setOption(name, "true") // a button or a check box
		default:
			e.setOption(name, value)
		}
	}
	return nil
}

// newEngine combines the words of -engine and -each. As in the other runners, -each wins.
func (m *Match) newEngine(own, each []string) (Engine, error) {
	var e Engine
	if err := e.read(own); err != nil {
		return e, fmt.Errorf("-engine: %w", err)
	}
	if err := e.read(each); err != nil {
		return e, fmt.Errorf("-each: %w", err)
	}
	if slices.ContainsFunc(slices.Concat(own, each), func(word string) bool { return strings.HasPrefix(word, "conf=") }) {
		m.Inputs = append(m.Inputs, Input{"the list of engines", configurationsFile})
	}
	var typed Engine
	_ = typed.read(slices.DeleteFunc(slices.Concat(own, each), func(word string) bool { return strings.HasPrefix(word, "conf=") })) // read once already
	e.typed = typed.Habits
	for _, setting := range e.ignored {
		m.warn("%s: the setting %.40s of %s is not supported, and has no effect", configurationsFile, setting, e.Name)
	}
	if e.Name == "" {
		e.Name = "halftwist"
		if e.Command != "" {
			file := filepath.Base(e.Command)
			e.Name = strings.TrimSuffix(file, filepath.Ext(file))
		}
	}
	for _, word := range own {
		key, _, _ := strings.Cut(word, "=")
		i := slices.IndexFunc(each, func(shared string) bool { return strings.HasPrefix(shared, key+"=") })
		if i >= 0 && each[i] != word && !slices.Contains([]string{"arg", "args", "initstr"}, key) {
			m.warn("-each %s overrides %s of %s", each[i], word, e.Name)
		}
	}
	if e.Limits.HasClock() && e.Limits.MoveTime > 0 {
		return e, fmt.Errorf("%s has both tc= and st=: give one", e.Name)
	}
	if e.Limits.String() == "" {
		if slices.ContainsFunc(slices.Concat(own, each), func(word string) bool { return strings.HasPrefix(word, "tc=") }) {
			return e, errors.New("tc=inf needs nodes= or depth=")
		}
		e.Limits.Base, e.Limits.Increment = defaultBase, defaultIncrement
	}
	return e, nil
}

// numberNamesakes makes names unique, as "name-1", "name-2" and so on.
func numberNamesakes(engines []Engine) {
	uses := map[string]int{}
	for _, e := range engines {
		uses[e.Name]++
	}
	for i, e := range engines {
		for number := 1; uses[engines[i].Name] > 1; number++ {
			if name := fmt.Sprintf("%s-%d", e.Name, number); uses[name] == 0 {
				engines[i].Name, uses[name] = name, 1
			}
		}
	}
}
