package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/usage"
	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/train"
	"halftwist/eval/nnue"
	"halftwist/variants"
)

const trainAbout = `
Usage: trainer train --data DIR --out FILE [FLAGS]

Fits a network to labelled positions. Every two minutes, and when stopped, it
writes the network and FILE.checkpoint; the same command goes on from there.`

func runTrain(ctx context.Context, out output, args []string) error {
	flags := usage.NewFlags(out.stdout, "trainer train", trainAbout,
		"trainer train --data positions --out small.nnue --width 256 --zones 1 --samples 500M",
		"trainer train --data games --out refined.nnue --from small.nnue --rate 0.0001")
	job := train.Job{SaveEvery: 2 * time.Minute}
	samples := count(1e9)
	dirs := flags.StringArray("data", nil, "a `folder` of labelled positions; may be repeated")
	flags.StringVar(&job.Out, "out", "", "the network `file` to write")
	forceFlag(flags, &job.Replace)
	flags.Var(&samples, "samples", "how many positions to learn from, repeats included")
	flags.IntVar(&job.Shape.Width, "width", 768, "hidden units for each side, a multiple of 128")
	flags.StringVar(&job.FeatureSet, "inputs", "", "the feature `set`: chess-men, chess-threats or mobius-facts (default: that of --from, or else chess-men)")
	flags.BoolVar(&job.Layered, "layers", false, "give each output bucket two hidden layers")
	kingBuckets := flags.Int("zones", 8, "king buckets: 1, 4, 8 or 16")
	from := flags.String("from", "", "a network `file` to start from, whose shape stays unless --zones, --layers or a smaller --width is given")
	flags.Float64Var(&job.Rate, "rate", 0.001, "the highest learning rate")
	flags.Float64Var(&job.ResultWeight, "result-weight", 0.25, "the share of a game's result, where known, in the target")
	flags.Uint64Var(&job.Seed, "seed", 1, "for the first weights and the order of the data")
	flags.IntVar(&job.Threads, "threads", min(runtime.GOMAXPROCS(0), maxThreads), "how many to use")
	err := parseFlags(flags, args, "data", "out")
	if err != nil {
		return err
	}
	job.Shape.KingBuckets, err = train.KingBuckets(*kingBuckets)
	if err = errors.Join(err, checkRange("threads", job.Threads, 1, maxThreads),
		checkRange("rate", job.Rate, 1e-9, 0.1), checkRange("result-weight", job.ResultWeight, 0, 1)); err != nil {
		return err
	}
	if *from != "" {
		job.NewKingBuckets = flags.Changed("zones")
		if job.Start, err = nnue.Load(*from); err != nil {
			return err
		}
		job.FeatureSet = cmp.Or(job.FeatureSet, job.Start.FeatureSetName())
	}
	if job.Data, err = dataset.Open(*dirs...); err != nil {
		return err
	}
	if job.Board, err = variants.SetUp(job.Data.Game(), ""); err != nil {
		return fmt.Errorf("the data's game: %w", err)
	}
	job.FeatureSet = cmp.Or(job.FeatureSet, "chess-men")
	if job.Start != nil && flags.Changed("width") {
		if job.Start, err = train.Narrow(job.Start, job.Shape.Width, job.Board, job.Data); err != nil {
			return fmt.Errorf("--width does not suit %s: %w", *from, err)
		}
	}
	job.Steps, job.Checkpoint = (int64(samples)+train.BatchRecords-1)/train.BatchRecords, job.Out+".checkpoint"
	return trainAndTell(ctx, out, &job)
}

func trainAndTell(ctx context.Context, out output, job *train.Job) error {
	fmt.Fprintf(out.stdout, "training on %s positions\n", humanize.Comma(job.Data.Records()))
	bar := out.newProgress(job.Steps, "training")
	learned := false
	job.Progress = func(step int64) {
		if !learned && step > 1 {
			fmt.Fprintln(out.stdout, "going on from", job.Checkpoint)
		}
		learned = true
		_ = bar.Set64(step)
	}
	job.Report = func(r train.Report) {
		_ = bar.Clear()
		tellLoss(out, r)
	}
	if err := job.Run(ctx); err != nil {
		return err
	}
	if !learned {
		fmt.Fprintf(out.stdout, "learned nothing new: %s is of a finished run; delete it, or raise --samples\n", job.Checkpoint)
	}
	fmt.Fprintln(out.stdout, "wrote", job.Out)
	return nil
}

func tellLoss(out output, r train.Report) {
	heldOut := "none"
	if r.HeldOutLoss > 0 {
		heldOut = fmt.Sprintf("%.6f", r.HeldOutLoss)
	}
	fmt.Fprintf(out.stdout, "%s samples: loss %.6f, held out %s, %s a second\n",
		humanize.Comma(r.Step*train.BatchRecords), r.Loss, heldOut, humanize.Comma(int64(r.SamplesPerSecond)))
}
