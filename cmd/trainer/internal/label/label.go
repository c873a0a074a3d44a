// Package label makes training data: from quick games of the built-in network, which a
// teacher scores, or from the scored games of a PGN file.
package label

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval/nnue"
	"halftwist/variants/standard"
)

const (
	// variant names the data's variant, which Chess960 shares.
	variant = "chess"
	// shardRecords is the size of a full shard: some thousands of games.
	shardRecords = 4_000_000
)

// The defaults of Job.Tries and Job.Keep. The network's errors last for about nine plies,
// so a second position from the same ply is much like the first.
const (
	UsualTries = 6
	UsualKeep  = 0.5
)

// Scorer gives the score of the side to move, in the units of eval.Scale.
type Scorer interface{ Score(*standard.Board) int }

// Job describes a run of labelling.
type Job struct {
	// NewScorer returns the teacher for one thread.
	NewScorer func() Scorer
	// Books each give an equal share of the games that do not start at random.
	Books []Book
	// Tries is how many quiet moves each ply tries. Fewer give worse play, for less work.
	Tries int
	// Keep is the share of a game's positions that is stored, where 1 is nearly two a ply.
	Keep float64
	Dir  string
	// Positions is how many the folder is to hold for this Seed.
	Positions int64
	Seed      uint64
	Threads   int
	// Progress is told of each shard that is written or found written.
	Progress func(positions int)
}

// Run writes the job's shards. Each depends only on the build, the seed and its number,
// so a run that was killed goes on by skipping those that exist.
func (j *Job) Run(ctx context.Context) error {
	if err := os.MkdirAll(j.Dir, 0o777); err != nil {
		return err
	}
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range j.Threads {
		group.Go(func() error {
			p := &player{teacher: j.NewScorer(), guide: nnue.Embedded().NewEvaluator(), books: j.Books, tries: j.Tries, keep: j.Keep}
			for n := next.Add(1) - 1; n*shardRecords < j.Positions; n = next.Add(1) - 1 {
				size := int(min(shardRecords, j.Positions-n*shardRecords))
				if err := j.makeShard(ctx, p, n, size); err != nil {
					return err
				}
				j.Progress(size)
			}
			return nil
		})
	}
	return group.Wait()
}

func (j *Job) makeShard(ctx context.Context, p *player, number int64, size int) error {
	path := filepath.Join(j.Dir, fmt.Sprintf("teacher-%d-%06d%s", j.Seed, number, dataset.Extension))
	return dataset.GrowShard(path, size, func(w io.Writer) error {
		p.random = rand.New(rand.NewPCG(j.Seed, uint64(number)))
		for p.records.Truncate(0); p.records.Len() < size; {
			if err := ctx.Err(); err != nil {
				return err
			}
			p.playGame()
		}
		p.records.Truncate(size)
		return dataset.WriteShard(w, variant, &p.records, p.random)
	})
}
