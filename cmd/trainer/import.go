package main

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/label"
)

const importAbout = `
Usage: trainer import --data DIR FILE...

Stores the quiet positions of PGN games, with their results and the scores in
comments such as {+0.31/12}, as halftwist match, fastchess and OpenBench write
them. A game that cannot be read is named and skipped. A forfeit's positions
are stored without its result.`

func runImport(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer import", importAbout, "trainer import --data games datagen/*.pgn")
	job := label.Import{Skipped: func(err error) { fmt.Fprintln(out.stderr, "trainer: skipped a game:", err) }}
	flags.StringVar(&job.Dir, "data", "", "the `folder` to add to")
	if err := usage.Parse(flags, args, math.MaxInt); err != nil {
		return err
	}
	if job.Dir == "" || flags.NArg() == 0 {
		return errors.New(`--data and a PGN file are required (see "trainer import --help")`)
	}
	for _, path := range flags.Args() {
		if err := job.File(ctx, path); err != nil {
			return err
		}
	}
	fmt.Fprintf(out.stdout, "read %s positions from %s games\n", humanize.Comma(job.Positions), humanize.Comma(job.Games))
	return reportData(out, job.Dir)
}
