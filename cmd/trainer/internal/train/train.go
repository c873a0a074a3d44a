package train

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval/nnue"
	"halftwist/internal/framing"
	"halftwist/internal/safefile"
	"halftwist/position"
)

// Job describes a run of training.
type Job struct {
	Data *dataset.Set
	// Board is any position of the data's game, and FeatureSet one of its sets.
	Board      position.Position
	FeatureSet string
	// Start is the network to refine. If it is nil, a random one of Shape and Layered is made.
	// It may lack the FeatureSet's common rows, which then start at zero, and layers.
	Start   *nnue.Network
	Shape   nnue.Shape
	Layered bool
	// NewKingBuckets puts the king buckets of Shape in place of those of Start.
	NewKingBuckets bool
	// Steps is the length of the whole run, and Rate its highest learning rate.
	Steps int64
	Rate  float64
	// ResultWeight is the share of a game's result, where known, in the target.
	ResultWeight float64
	// OutputsOnly leaves the input weights as they are.
	OutputsOnly bool
	Seed        uint64
	Threads     int
	// Out is the network file. It and Checkpoint are written at every Report.
	Out, Checkpoint string
	// Replace lets Out be a file that no earlier part of this run wrote.
	Replace   bool
	SaveEvery time.Duration
	// Progress is told the number of steps done, after each.
	Progress func(step int64)
	Report   func(Report)
}

// Report tells how a run stands.
type Report struct {
	Step int64
	// Loss is the mean since the last report. HeldOutLoss is 0 if there is too
	// little data to hold any out.
	Loss, HeldOutLoss float64
	SamplesPerSecond  float64
}

// run is a Job under way.
type run struct {
	*Job
	out, checkpoint *safefile.File

	model   *model
	heldOut []*batch
	// sample is the start of the data, by which a layered network's units are ordered.
	sample *batch
	step   int64
	// These count from the last report.
	since   time.Time
	loss    float64
	samples int
}

// Run trains, going on from the checkpoint if there is one. It saves before it
// returns, even when ctx ends it.
func (j *Job) Run(ctx context.Context) error {
	r := &run{Job: j}
	var err error
	if r.checkpoint, err = safefile.Claim(j.Checkpoint, safefile.Replace); err != nil {
		return err
	}
	defer func() { _ = r.checkpoint.Close() }() // Rewrite leaves nothing to flush
	if r.out, err = safefile.Claim(j.Out, j.outMode()); err != nil {
		return err
	}
	defer func() { _ = r.out.Close() }()
	return r.train(ctx)
}

// outMode takes a network with a checkpoint beside it for this run's own.
func (j *Job) outMode() safefile.Mode {
	_, noCheckpoint := os.Stat(j.Checkpoint)
	if _, err := nnue.Load(j.Out); j.Replace || noCheckpoint == nil && !framing.Unknown(err) {
		return safefile.Replace
	}
	return safefile.Create
}

func (r *run) train(ctx context.Context) error {
	if err := r.prepareModel(); err != nil {
		return err
	}
	source := newFeed(r.Data, r.model.design, r.Seed)
	var err error
	if r.heldOut, err = source.heldOutBatches(); err != nil {
		return err
	}
	if r.model.layered {
		if r.sample, err = readBatch(r.Data, r.model.design, 0, r.Data.Blocks()); err != nil {
			return err
		}
	}
	if r.step >= r.Steps {
		return r.save()
	}
	spare, filled, ready := make(chan *batch, readAhead), make(chan *batch, readAhead), make(chan *batch, readAhead)
	for range readAhead {
		spare <- &batch{}
	}
	first := r.step
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return source.read(ctx, first, r.Steps, spare, filled) })
	group.Go(func() error { return source.arrange(filled, ready) })
	group.Go(func() error { return r.learn(ready, spare) })
	err = group.Wait()
	return errors.Join(err, r.report())
}

func (r *run) prepareModel() error {
	shape, layered := r.Shape, r.Layered
	if r.Start != nil {
		shape, layered = r.Start.Shape, layered || r.Start.Layered()
	}
	if r.NewKingBuckets {
		shape.KingBuckets = r.Shape.KingBuckets
	}
	d, err := newDesign(r.Board, r.FeatureSet, shape, layered)
	if err != nil {
		return err
	}
	r.model = newModel(d, r.Threads)
	r.model.resultWeight = r.ResultWeight
	if random := rand.New(rand.NewPCG(r.Seed, 0)); r.Start == nil {
		r.model.randomize(random)
	} else if err := r.model.adopt(r.Start); err != nil {
		return err
	} else if !r.Start.Layered() {
		r.model.growLayers(random)
	}
	r.step, err = r.model.restore(r.Checkpoint)
	return err
}

func (r *run) learn(ready <-chan *batch, spare chan<- *batch) error {
	r.since = time.Now()
	for b := range ready {
		pace := newPace(r.Rate, r.step, r.Steps)
		if r.OutputsOnly {
			pace.fixInputs()
		}
		r.loss += r.model.learn(b, pace)
		r.samples += b.records.Len()
		r.step++
		spare <- b
		r.Progress(r.step)
		if time.Since(r.since) >= r.SaveEvery {
			if err := r.report(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) report() error {
	if r.samples == 0 {
		return nil
	}
	samples := float64(r.samples)
	report := Report{Step: r.step, Loss: r.loss / samples, SamplesPerSecond: samples / time.Since(r.since).Seconds()}
	count := 0
	for _, b := range r.heldOut {
		report.HeldOutLoss, count = report.HeldOutLoss+r.model.measure(b), count+b.records.Len()
	}
	report.HeldOutLoss /= float64(max(count, 1))
	r.Report(report)
	r.since, r.loss, r.samples = time.Now(), 0, 0
	return r.save()
}

func (r *run) save() error {
	network, err := r.model.export(r.sample)
	if err != nil {
		return err
	}
	if err := r.checkpoint.Rewrite(func(w io.Writer) error { return r.model.writeCheckpoint(w, r.step) }); err != nil {
		return err
	}
	return r.out.Rewrite(network.Write)
}
