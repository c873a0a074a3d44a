package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"halftwist/cmd/internal/external"
)

// engineFlags adds --engine and the flags that go with it, for a command that
// takes one engine. Call open after parsing. It returns nil if none was named.
func engineFlags(flags *pflag.FlagSet, about string) (open func() (*external.Program, error)) {
	configs := addEngineFlags(flags, about)
	return func() (*external.Program, error) {
		if len(*configs) > 1 {
			return nil, errors.New("give --engine only once")
		}
		programs, err := openPrograms(*configs)
		if len(programs) == 0 {
			return nil, err
		}
		return programs[0], nil
	}
}

// addEngineFlags returns what the flags will have said, for openPrograms. Each
// option and name belongs to the --engine before it, or else to the first.
func addEngineFlags(flags *pflag.FlagSet, about string) *[]external.Config {
	var configs []external.Config
	last := func() *external.Config {
		if len(configs) == 0 {
			configs = append(configs, external.Config{})
		}
		return &configs[len(configs)-1]
	}
	flags.Func("engine", about, func(command string) error {
		if strings.TrimSpace(command) == "" {
			return errors.New("name a program")
		}
		if last().Command != "" {
			configs = append(configs, external.Config{})
		}
		last().Command = command
		return nil
	})
	flags.Func("option", "set a UCI option of that --engine, as `name=value`; may be repeated", func(text string) error {
		name, value, found := strings.Cut(text, "=")
		if !found {
			return errors.New("write it as NAME=VALUE")
		}
		last().Options = append(last().Options, external.Option{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value)})
		return nil
	})
	flags.Func("engine-name", "call that --engine by this `name`", func(name string) error {
		last().Name = name
		return nil
	})
	return &configs
}

// openPrograms starts each program, and gives no two the same name.
func openPrograms(configs []external.Config) (programs []*external.Program, err error) {
	for i, config := range configs {
		if config.Command == "" {
			return nil, errors.New("--option and --engine-name need --engine")
		}
		program, err := external.Open(config)
		if err == nil && slices.ContainsFunc(programs, func(p *external.Program) bool { return p.Name() == program.Name() }) {
			program.Close()
			config.Name = fmt.Sprintf("%s (%d)", program.Name(), i+1)
			program, err = external.Open(config)
		}
		if err != nil {
			closePrograms(programs)
			return nil, err
		}
		programs = append(programs, program)
	}
	return programs, nil
}

func closePrograms(programs []*external.Program) {
	for _, program := range programs {
		program.Close()
	}
}
