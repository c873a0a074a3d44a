// Command trainer labels positions and trains halftwist's networks on them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"halftwist/cmd/internal/usage"
	"halftwist/internal/safefile"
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
		{"mobius-play", "Play Möbius games to learn from", runMobiusPlay},
		{"mobius-label", "Take labelled positions from those games", runMobiusLabel},
		{"mobius-tune", "Refine the built-in Möbius network on those games", runMobiusTune},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, output{os.Stdout, os.Stderr}, os.Args[1:])
	stop()
	os.Exit(status)
}

var errStopped = errors.New("stopped; the same command goes on from here")

// run carries out a command line and returns the exit status.
func run(ctx context.Context, out output, args []string) int {
	out.stdout = usage.Watch(out.stdout)
	program := usage.Program{
		Name: "trainer", Stdout: out.stdout, Stderr: out.stderr,
		Head: "trainer makes halftwist's networks.\n\nUsage:\n  trainer COMMAND [FLAGS]",
		Foot: "Exit status: 0 done, 1 stopped, 2 bad usage or input.", Failure: errStopped,
	}
	for _, c := range commands() {
		program.Add(c.name, c.summary, func(args []string) error {
			err := c.run(ctx, out, args)
			switch {
			case errors.Is(err, context.Canceled):
				return errStopped
			case errors.Is(err, safefile.ErrExists):
				return fmt.Errorf("%w: choose another name, or replace it with --force", err)
			}
			return err
		})
	}
	return program.Run(args)
}
