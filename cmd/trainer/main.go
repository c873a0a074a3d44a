// Command trainer labels chess positions and trains halftwist's network on them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"
)

// command is a subcommand. Each has a file of its own and a line in commands.
type command struct {
	name, summary string
	run           func(ctx context.Context, out output, args []string) error
}

func commands() []command {
	return []command{
		{"label", "Make positions and score them with Stockfish's network", runLabel},
		{"import", "Take positions from the scored games of PGN files", runImport},
		{"train", "Fit a network to labelled positions", runTrain},
		{"mobius-play", "Play Möbius games to tune on", runMobiusPlay},
		{"mobius-tune", "Fit the Möbius evaluation to those games", runMobiusTune},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, output{os.Stdout, os.Stderr}, os.Args[1:])
	stop()
	os.Exit(status)
}

// run carries out a command line and returns the exit status.
func run(ctx context.Context, out output, args []string) int {
	switch err := dispatch(ctx, out, args); {
	case err == nil, errors.Is(err, pflag.ErrHelp):
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(out.stderr, "trainer: stopped; the same command goes on from here")
		return 1
	default:
		fmt.Fprintln(out.stderr, "trainer:", err)
		return 2
	}
}

func dispatch(ctx context.Context, out output, args []string) error {
	if len(args) == 0 || args[0] == "help" || args[0] == "--help" || args[0] == "-h" {
		printHelp(out.stdout)
		return nil
	}
	for _, c := range commands() {
		if c.name == args[0] {
			return c.run(ctx, out, args[1:])
		}
	}
	return fmt.Errorf("unknown command %q (see \"trainer --help\")", args[0])
}

func printHelp(w io.Writer) {
	fmt.Fprint(w, "trainer makes halftwist's networks.\n\nUsage:\n  trainer COMMAND [FLAGS]\n\nCommands:\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "  %-12s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nRun \"trainer COMMAND --help\" for a command's flags and examples.\n")
}
