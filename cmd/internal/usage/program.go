package usage

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Program is a program made of subcommands.
type Program struct {
	Name string
	// Head and Foot stand above and below the list of commands in --help.
	Head, Foot     string
	Stdout, Stderr io.Writer
	// Failure is the error that gives exit status 1. Any other gives 2.
	Failure error
	// Other, if set, is offered a command line that names no subcommand.
	Other func(args []string) (taken bool, err error)

	commands []command
	heading  string
}

type command struct {
	name, summary, heading string
	run                    func(args []string) error
}

// Group puts the subcommands that are added next under a heading of their own in --help.
func (p *Program) Group(heading string) { p.heading = heading }

// Add adds a subcommand, whose run gets the arguments after its name.
func (p *Program) Add(name, summary string, run func(args []string) error) {
	p.commands = append(p.commands, command{name, summary, p.heading, run})
}

// Run carries out a command line and returns the exit status.
func (p *Program) Run(args []string) int {
	err := p.dispatch(args)
	if errors.Is(err, pflag.ErrHelp) {
		err = nil
	}
	if lost := writeFailure(p.Stdout); lost != nil && (err == nil || !strings.Contains(err.Error(), lost.Error())) {
		err = errors.Join(err, fmt.Errorf("output was lost: %w", lost))
	}
	if err == nil {
		return 0
	}
	fmt.Fprintf(p.Stderr, "%s: %v\n", p.Name, err)
	if errors.Is(err, p.Failure) {
		return 1
	}
	return 2
}

func (p *Program) dispatch(args []string) error {
	if len(args) == 0 || slices.Contains([]string{"help", "--help", "-h"}, args[0]) {
		if len(args) > 1 && args[1] != "help" && !strings.HasPrefix(args[1], "-") {
			return p.dispatch([]string{args[1], "--help"})
		}
		p.printHelp()
		return nil
	}
	for _, c := range p.commands {
		if c.name == args[0] {
			return c.run(args[1:])
		}
	}
	if p.Other != nil {
		if taken, err := p.Other(args); taken {
			return err
		}
	}
	return fmt.Errorf("unknown command %q (see \"%s --help\")", args[0], p.Name)
}

func (p *Program) printHelp() {
	width := 0
	for _, c := range p.commands {
		width = max(width, len(c.name))
	}
	fmt.Fprintln(p.Stdout, p.Head)
	for i, c := range p.commands {
		if i == 0 || c.heading != p.commands[i-1].heading {
			fmt.Fprintf(p.Stdout, "\n%s:\n", cmp.Or(c.heading, "Commands"))
		}
		fmt.Fprintf(p.Stdout, "  %-*s  %s\n", width, c.name, c.summary)
	}
	fmt.Fprintf(p.Stdout, "\nRun \"%s COMMAND --help\" for a command's flags and examples.\n%s\n", p.Name, p.Foot)
}
