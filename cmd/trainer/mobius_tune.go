package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/mobiustune"
	"halftwist/cmd/trainer/internal/train"
	"halftwist/eval/nnue"
	"halftwist/variants/mobius"
)

const mobiusTuneAbout = `
Usage: trainer mobius-tune --games FILE... --out FILE [FLAGS]

Refines the built-in Möbius network on games from mobius-play, and tells what the
pieces were worth in them. The engine loads the result with the UCI option EvalFile.
It is mobius-label and train in one step; only those can go on after a stop.`

const (
	// One game in heldOutShare is kept back. It shares no factor with mobius-play's
	// share of usual starts.
	heldOutShare = 11
	tuningRate   = 0.0007
	// evenDecay is the --decay that keeps half of what was learnt.
	evenDecay = 0.01
)

type mobiusTuning struct {
	epochs        int
	lambda, decay float64
	job           train.Job
}

func runMobiusTune(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer mobius-tune", mobiusTuneAbout,
		"trainer mobius-tune --games round1.games --out round1.nnue",
		"trainer mobius-tune --games round1.games --games round2.games --out variants/mobius/default.nnue --force")
	t := mobiusTuning{job: train.Job{Rate: tuningRate, Threads: 1, SaveEvery: time.Minute}}
	sources := flags.StringArray("games", nil, "a `file` of games; may be repeated")
	path := flags.String("out", "", "the `file` of weights to write")
	var force bool
	forceFlag(flags, &force)
	flags.IntVar(&t.epochs, "epochs", 4, "passes over the games; 0 writes the handwritten weights")
	flags.Float64Var(&t.lambda, "lambda", defaultLambda, "0 fits the search's scores, and 1 the games' results")
	flags.Float64Var(&t.decay, "decay", 0.0005, "the pull back toward the built-in network; 0.01 goes halfway")
	flags.BoolVar(&t.job.OutputsOnly, "linear", false, "leave the hidden layer out of the fit")
	flags.Uint64Var(&t.job.Seed, "seed", 1, "for the order of positions")
	if err := parseFlags(flags, args, "games", "out"); err != nil {
		return err
	}
	err := errors.Join(checkRange("epochs", t.epochs, 0, 1000), checkRange("lambda", t.lambda, 0, 1), checkRange("decay", t.decay, 0, 1))
	if err != nil {
		return err
	}
	var games []mobiustune.Game
	for _, source := range *sources {
		more, err := readMobiusGames(source)
		if err != nil {
			return err
		}
		games = append(games, more...)
	}
	mobiustune.WriteWorths(out.stdout, games)
	return writeOutput(*path, force, *sources, func(w io.Writer) error {
		if t.epochs == 0 {
			return mobius.WriteStartingTerms(w)
		}
		dir, err := os.MkdirTemp("", "mobius-tune")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }() // it holds nothing of the user's
		if err := t.label(ctx, out, games, dir); err != nil {
			return err
		}
		return t.fit(ctx, out, dir, w)
	})
}

// label writes the games that are held out, and then the others, as two shards.
func (t *mobiusTuning) label(ctx context.Context, out output, games []mobiustune.Game, dir string) (err error) {
	if len(games) < heldOutShare {
		return errors.New("there are too few games to tune on")
	}
	var parts [2][]mobiustune.Game
	for i, game := range games {
		part := min(heldOutShare-1-i%heldOutShare, 1)
		parts[part] = append(parts[part], game)
	}
	add := func(records *dataset.Records, game *mobiustune.Game) { mobiustune.AddOutlooks(records, game, t.lambda) }
	random, fitted := rand.New(rand.NewPCG(t.job.Seed, 0)), 0
	for i, part := range parts {
		if fitted, err = writeMobiusShard(ctx, filepath.Join(dir, fmt.Sprint(i, dataset.Extension)), false, part, add, random); err != nil {
			return err
		}
	}
	fmt.Fprintf(out.stdout, "%s positions\n", humanize.Comma(int64(fitted)))
	t.job.Steps = (int64(t.epochs*fitted) + train.BatchRecords - 1) / train.BatchRecords
	t.job.Data, err = dataset.Open(dir)
	return err
}

func (t *mobiusTuning) fit(ctx context.Context, out output, dir string, w io.Writer) error {
	job, start := &t.job, mobius.Network()
	job.Board, job.Start, job.FeatureSet = &mobius.Board{}, start, start.FeatureSetName()
	job.Out, job.Checkpoint = filepath.Join(dir, "network"), filepath.Join(dir, "checkpoint")
	bar := out.newProgress(job.Steps, "training")
	job.Progress = func(step int64) { _ = bar.Set64(step) }
	job.Report = func(r train.Report) {
		_ = bar.Clear()
		tellLoss(out, r)
	}
	if err := job.Run(ctx); err != nil {
		return err
	}
	fitted, err := nnue.Load(job.Out)
	if err != nil {
		return err
	}
	kept := float32(evenDecay / (evenDecay + t.decay))
	blend, err := nnue.Build(job.Board, job.FeatureSet, start.Shape, func(part nnue.Part, row int, weights []float32) {
		before := start.Row(part, row)
		for i, after := range fitted.Row(part, row) {
			weights[i] = before[i] + kept*(after-before[i])
		}
	})
	if err != nil {
		return err
	}
	return blend.Write(w)
}
