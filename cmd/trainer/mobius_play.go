package main

import (
	"context"
	"errors"
	"io"
	"runtime"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/mobiustune"
	"halftwist/variants"
	"halftwist/variants/mobius"
)

const mobiusPlayAbout = `
Usage: trainer mobius-play --out FILE [FLAGS]

Plays Möbius games against itself to learn from, and tells how they ended.
Most start from an invented position and stop once the result is plain.
After an interrupt, FILE holds the games that were finished.`

func runMobiusPlay(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer mobius-play", mobiusPlayAbout,
		"trainer mobius-play --out round1.games --games 2000",
		"trainer mobius-play --out round2.games --weights round1.nnue --seed 2",
		"trainer mobius-play --out census.games --games 200 --nodes 5K --whole")
	var session mobiustune.Session
	nodes := count(1000)
	path := flags.String("out", "", "the `file` of games to write")
	var force bool
	forceFlag(flags, &force)
	flags.IntVar(&session.Games, "games", 1000, "how many to play")
	flags.Var(&nodes, "nodes", "search each move until an iteration ends past this many")
	flags.IntVar(&session.Plies, "plies", 700, "the longest game from an invented position")
	weights := flags.String("weights", "", "play with the weights in this `file`, not the built-in ones")
	tables := flags.String("tables", "", "the `folder` that \"halftwist tables\" filled")
	flags.BoolVar(&session.Whole, "whole", false, "play every game from the usual start to its end")
	flags.BoolVar(&session.Odds, "odds", false, "start with unequal armies, and tell what the pieces are worth")
	flags.Uint64Var(&session.Seed, "seed", 1, "give each run its own")
	flags.IntVar(&session.Threads, "threads", min(runtime.GOMAXPROCS(0), maxThreads), "how many to use")
	if err := parseFlags(flags, args, "out"); err != nil {
		return err
	}
	if session.Whole && session.Odds {
		return errors.New("--whole and --odds each choose the starts, so they cannot go together")
	}
	variant, err := variants.Lookup(mobius.Rules().Name)
	if err = errors.Join(err, checkRange("games", session.Games, 1, 10_000_000), checkRange("plies", session.Plies, 1, 10_000),
		checkRange("threads", session.Threads, 1, maxThreads)); err != nil {
		return err
	}
	session.Setup, session.Nodes = variant.Setup(), uint64(nodes)
	if session.Setup.NewEvaluator, err = variant.LoadEvaluator(*weights); err != nil {
		return err
	}
	if *tables != "" {
		if session.Setup.Prober, err = variants.OpenTables(*tables); err != nil {
			return err
		}
	}
	bar := out.newProgress(int64(session.Games), "playing")
	session.Progress = func() { _ = bar.Add(1) }
	return writeOutput(*path, force, []string{*weights}, func(w io.Writer) error {
		games := session.Play(ctx)
		if len(games) == 0 {
			return errors.New("stopped before any game was finished")
		}
		mobiustune.WriteCensus(out.stdout, games)
		if session.Odds {
			mobiustune.WriteWorths(out.stdout, games)
		}
		return mobiustune.Write(w, games)
	})
}
