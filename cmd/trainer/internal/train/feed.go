package train

import (
	"context"
	"math/rand/v2"

	"halftwist/cmd/trainer/internal/dataset"
)

const (
	// BatchRecords is the number of positions in one step.
	BatchRecords = 16384
	batchBlocks  = BatchRecords / dataset.BlockRecords
	// maxHeldOutBlocks bounds the time that a report takes.
	maxHeldOutBlocks = 16 * batchBlocks
	// readAhead batches hide the wait for the disk.
	readAhead = 4
)

// feed deals out a data set's blocks, in a new order for each pass. A step's
// blocks depend only on the seed, so a run that resumes sees the same ones.
type feed struct {
	set    *dataset.Set
	design *design
	seed   uint64
	// The first heldOut blocks are never trained on.
	heldOut int
	pass    int64
	order   []int
}

// newFeed holds out the first shard, and with it whole games, if that is at most
// a tenth of the data. Otherwise it holds out a tenth of the blocks.
func newFeed(set *dataset.Set, design *design, seed uint64) *feed {
	return &feed{set: set, design: design, seed: seed, heldOut: min(set.FirstShardBlocks(), set.Blocks()/10), pass: -1}
}

func (f *feed) block(dealt int64) int {
	blocks := int64(f.set.Blocks() - f.heldOut)
	if pass := dealt / blocks; pass != f.pass {
		f.pass, f.order = pass, rand.New(rand.NewPCG(f.seed, uint64(pass))).Perm(int(blocks))
	}
	return f.heldOut + f.order[dealt%blocks]
}

// read sends the records of each step from first up to end. Batches come from
// spare, and are sent on unarranged.
func (f *feed) read(ctx context.Context, first, end int64, spare <-chan *batch, filled chan<- *batch) error {
	defer close(filled)
	for step := first; step < end; step++ {
		var b *batch
		select {
		case b = <-spare:
		case <-ctx.Done():
			return ctx.Err()
		}
		b.records.Truncate(0)
		for i := range int64(batchBlocks) {
			if err := f.set.AppendBlock(&b.records, f.block(step*batchBlocks+i)); err != nil {
				return err
			}
		}
		filled <- b
	}
	return nil
}

// arrange readies each filled batch for learning.
func (f *feed) arrange(filled <-chan *batch, ready chan<- *batch) error {
	defer close(ready)
	for b := range filled {
		if err := b.arrange(f.design); err != nil {
			return err
		}
		b.index(f.design)
		ready <- b
	}
	return nil
}

func (f *feed) heldOutBatches() (batches []*batch, err error) {
	end := min(f.heldOut, maxHeldOutBlocks)
	for first := 0; first < end; first += batchBlocks {
		b, err := readBatch(f.set, f.design, first, end)
		if err != nil {
			return nil, err
		}
		batches = append(batches, b)
	}
	return batches, nil
}

// readBatch returns the blocks from first on, arranged: a batch of them, or fewer
// if end comes sooner.
func readBatch(set *dataset.Set, design *design, first, end int) (*batch, error) {
	b := &batch{}
	for block := first; block < min(first+batchBlocks, end); block++ {
		if err := set.AppendBlock(&b.records, block); err != nil {
			return nil, err
		}
	}
	return b, b.arrange(design)
}
