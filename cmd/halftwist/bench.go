package main

import (
	"context"
	"errors"
	"fmt"

	"halftwist/bench"
	"halftwist/variants"
)

const benchAbout = `
Usage: halftwist bench [--variant V] [--depth N] [--hash MB] [--threads N]
       halftwist bench [--variant V] ` + bench.Arguments + `

Search fixed positions to a fixed depth, and end with the line "N nodes M nps".
With the default settings the node count is the build's signature: it is the same
on every machine, and changes only when the engine's play does.

The second form is Stockfish's. FILE has a FEN on each line, which "moves" and some
moves may follow. The last word says what LIMIT counts; movetime is in milliseconds.`

func runBench(con console, args []string) error {
	flags := con.newFlags("bench", benchAbout,
		"halftwist bench", "halftwist bench --variant mobius", "halftwist bench --threads 2 --depth 16",
		"halftwist bench 16 1 13", "halftwist bench 64 2 100000 positions.fen nodes")
	name := variantFlag(flags)
	var options bench.Options
	flags.IntVar(&options.Depth, "depth", 0, "plies to search (default: the signature's)")
	flags.IntVar(&options.Hash, "hash", 0, "megabytes of hash table (default: the signature's)")
	flags.IntVar(&options.Threads, "threads", 1, "threads to search with")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return err
	}
	if min(options.Depth, options.Hash, options.Threads) < 0 {
		return errors.New("--depth, --hash and --threads cannot be negative")
	}
	variant, err := variants.Lookup(*name)
	if err != nil {
		return err
	}
	for i, flag := range []string{"hash", "threads", "depth"} {
		if flags.NArg() > i && flags.Changed(flag) {
			return fmt.Errorf("--%s and the argument %s say the same thing: give only one", flag, flags.Arg(i))
		}
	}
	if err := options.ReadArguments(flags.Args(), variant, variant.Start()); err != nil {
		return err
	}
	options.Progress = func(step bench.Step) { con.showProgress("position %d of %d", step.Number, step.Of) }
	total, err := bench.Run(context.Background(), variant, options)
	con.clearProgress()
	if err != nil {
		return err
	}
	fmt.Fprintln(con.stdout, total)
	return nil
}
