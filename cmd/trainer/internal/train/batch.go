package train

import (
	"errors"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval"
)

const (
	// chunkPerspectives is how many perspectives' slopes stay in the cache together.
	chunkPerspectives = 1536
	// lengths is how many lengths of perspective the sort tells apart.
	lengths = 128
)

// batch is some positions, laid out for the kernels. Each gives two perspectives, and
// these are sorted by king bucket, and then by length so that branches are predicted.
type batch struct {
	records      dataset.Records
	perspectives []kernel.Perspective
	// rows lists the rows of each perspective in turn. Common rows come after all king buckets'.
	rows []uint16
	// places holds where each record's perspectives went, the mover's first.
	places [][2]int32
	// bucketEnds holds where each king bucket's perspectives end.
	bucketEnds []int

	// chunks holds the parts of each king bucket's perspectives.
	chunks [][]chunk
	// commonRows lists the common rows that commonUsed marks.
	commonRows []uint16
	commonUsed []bool

	// These are perspectives and rows before they are sorted.
	described     []kernel.Perspective
	describedRows []uint16
}

// chunk lists, for each row, which of perspectives[start:end] use it. It numbers
// rows within its king bucket, with the common rows after.
type chunk struct {
	start, end int
	uses       []kernel.Use
	users      []uint16
}

var errBadRecord = errors.New("the training data holds an impossible position")

// arrange lays out b.records.
func (b *batch) arrange(d *design) error {
	if err := b.describe(d); err != nil {
		return err
	}
	b.perspectives, b.places, b.bucketEnds = resize(b.perspectives, len(b.described)), resize(b.places, b.records.Len()), resize(b.bucketEnds, d.kingBuckets)
	// A counting sort. Until the perspectives are placed, places holds their keys.
	next := make([]int32, d.kingBuckets*lengths)
	for i, perspective := range b.described {
		key := int32(uint32(b.describedRows[perspective.Start])/uint32(d.BucketRows))*lengths + int32(min(perspective.Bucketed+perspective.Common, lengths-1))
		b.places[i/2][i%2] = key
		next[key]++
	}
	total := int32(0)
	for key, perspectives := range next {
		next[key], total = total, total+perspectives
		b.bucketEnds[key/lengths] = int(total)
	}
	for i, perspective := range b.described {
		place := &b.places[i/2][i%2]
		key := *place
		*place, b.perspectives[next[key]] = next[key], perspective
		next[key]++
	}
	// Every pass over the perspectives then reads their rows in one stream.
	b.rows = b.rows[:0]
	for i, perspective := range b.perspectives {
		b.perspectives[i].Start = uint32(len(b.rows))
		b.rows = append(b.rows, perspective.Rows(b.describedRows)...)
	}
	return nil
}

func (b *batch) describe(d *design) error {
	perspectives, rows, firstCommon := b.described[:0], b.describedRows[:0], uint16(d.bucketedRows())
	var seen [2]eval.Delta
	for i := range b.records.Len() {
		outputBucket, ok := d.set.Describe(b.records.At(i).Packed(), &seen)
		if !ok {
			return errBadRecord
		}
		for side := range seen {
			bucketed, common := seen[side].Bucketed.Added.All(), seen[side].Common.Added.All()
			perspectives = append(perspectives, kernel.Perspective{Start: uint32(len(rows)), Bucketed: uint16(len(bucketed)), Common: uint16(len(common)), OutputRow: uint16(2*outputBucket + side)})
			for j := range common {
				common[j] += firstCommon
			}
			rows = append(append(rows, bucketed...), common...)
		}
	}
	b.described, b.describedRows = perspectives, rows
	return nil
}

func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// index builds the chunks, which only the backward pass needs.
func (b *batch) index(d *design) {
	b.chunks, b.commonUsed = resize(b.chunks, d.kingBuckets), resize(b.commonUsed, d.CommonRows)
	clear(b.commonUsed)
	// Having a place for every 16-bit number spares the bounds checks.
	var next [1 << 16]uint32
	start := 0
	for bucket, end := range b.bucketEnds {
		b.chunks[bucket] = resize(b.chunks[bucket], (end-start+chunkPerspectives-1)/chunkPerspectives)
		for i := range b.chunks[bucket] {
			c := &b.chunks[bucket][i]
			c.start, c.end = start, start+(end-start)/(len(b.chunks[bucket])-i)
			b.fill(c, d, bucket, &next)
			start = c.end
		}
	}
	b.commonRows = b.commonRows[:0]
	for row, used := range b.commonUsed {
		if used {
			b.commonRows = append(b.commonRows, uint16(row))
		}
	}
}

// fill sorts a chunk's users by row, by counting. next is zero before and after.
func (b *batch) fill(c *chunk, d *design, bucket int, next *[1 << 16]uint32) {
	perspectives := b.perspectives[c.start:c.end]
	last := perspectives[len(perspectives)-1]
	rows := b.rows[perspectives[0].Start : last.Start+uint32(last.Bucketed+last.Common)]
	for _, row := range rows {
		next[row]++
	}
	bucketed, common := next[bucket*d.BucketRows:][:d.BucketRows], next[d.bucketedRows():][:d.CommonRows]
	c.uses = c.uses[:0]
	total := c.addUses(bucketed, 0, 0)
	bucketedUses := len(c.uses)
	c.addUses(common, d.BucketRows, total)
	for _, use := range c.uses[bucketedUses:] {
		b.commonUsed[int(use.Row)-d.BucketRows] = true
	}
	c.uses = slices.Grow(c.uses, kernel.LookAhead)

	users := resize(c.users, len(rows))
	for v, perspective := range perspectives {
		for _, row := range perspective.Rows(b.rows) {
			users[next[row]] = uint16(v)
			next[row]++
		}
	}
	c.users = users
	clear(bucketed)
	clear(common)
}

// addUses lists the rows with a count, and turns each count into the place of the
// row's first user. It returns the place after the last.
func (c *chunk) addUses(counts []uint32, firstRow int, place uint32) uint32 {
	uses, n := slices.Grow(c.uses, len(counts))[:len(c.uses)+len(counts)], len(c.uses)
	for i, count := range counts {
		uses[n] = kernel.Use{Row: uint16(firstRow + i), Count: uint16(count)}
		n += int(min(count, 1))
		counts[i], place = place, place+count
	}
	c.uses = uses[:n]
	return place
}

func (b *batch) outputBucket(record int) int {
	return int(b.perspectives[b.places[record][0]].OutputRow / 2)
}
