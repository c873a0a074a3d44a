package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/label"
	"halftwist/cmd/trainer/internal/teacher"
)

const labelAbout = `
Usage: trainer label --teacher FILE --data DIR [FLAGS]

Plays quick games, and stores positions near them with the scores of
a network of Stockfish 15.1 or 19. Run it again to go on after a stop, or to
add more.`

func runLabel(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer label", labelAbout,
		`echo "export_net teacher.nnue" | stockfish`,
		"trainer label --teacher teacher.nnue --data positions --positions 100M",
		"trainer label --teacher teacher.nnue --data positions --book openings.epd --seed 2")
	var job label.Job
	positions := count(100e6)
	teacherPath := flags.String("teacher", "", "the `file` that Stockfish's export_net wrote")
	flags.StringVar(&job.Dir, "data", "", "the `folder` to fill")
	flags.Var(&positions, "positions", "how many to make with this seed")
	books := flags.StringArray("book", nil, "a `file` of openings (EPD, PGN or Polyglot); each --book gets an equal share of the games")
	flags.IntVar(&job.Tries, "tries", label.UsualTries, "quiet moves to try at each ply; fewer are quicker, and give worse games")
	flags.Float64Var(&job.Keep, "keep", label.UsualKeep, "the `share` of each game's positions to store; fewer take longer, and are less alike")
	flags.Uint64Var(&job.Seed, "seed", 1, "give each machine its own")
	flags.IntVar(&job.Threads, "threads", min(runtime.GOMAXPROCS(0), maxThreads), "how many to use")
	err := parseFlags(flags, args, "teacher", "data")
	if err != nil {
		return err
	}
	if err := errors.Join(checkRange("threads", job.Threads, 1, maxThreads), checkRange("tries", job.Tries, 1, 256), checkRange("keep", job.Keep, 0.01, 1)); err != nil {
		return err
	}
	if job.Books, err = label.ReadBooks(*books); err != nil {
		return err
	}
	network, err := teacher.Load(*teacherPath)
	if err != nil {
		return err
	}
	job.NewScorer = func() label.Scorer { return network.NewScorer() }
	job.Positions = int64(positions)
	bar := out.newProgress(job.Positions, "labelling")
	job.Progress = func(positions int) { _ = bar.Add(positions) }
	if err := job.Run(ctx); err != nil {
		return err
	}
	return reportData(out, job.Dir)
}

func reportData(out output, dir string) error {
	set, err := dataset.Open(dir)
	if err == nil {
		fmt.Fprintf(out.stdout, "%s holds %s positions\n", dir, humanize.Comma(set.Records()))
	}
	return err
}
