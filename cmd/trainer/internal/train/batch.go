package train

import (
	"errors"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval"
)

const (
	// chunkViews is how many views' slopes stay in the cache together.
	chunkViews = 1536
	// lengths is how many lengths of view the sort tells apart.
	lengths = 128
)

// batch is some positions, laid out for the kernels. Each gives two views, and
// these are sorted by zone, and then by length so that loops are foreseen.
type batch struct {
	records dataset.Records
	views   []kernel.View
	// rows lists the rows of each view in turn. Common rows come after all zones'.
	rows []uint16
	// places holds where each record's views went, the mover's first.
	places [][2]int32
	// zoneEnds holds where each zone's views end.
	zoneEnds []int

	// chunks holds the pieces of each zone's views.
	chunks [][]chunk
	// commonRows lists the common rows that commonUsed marks.
	commonRows []uint16
	commonUsed []bool

	// These are views and rows before they are sorted.
	described     []kernel.View
	describedRows []uint16
}

// chunk lists, for each row, which views of views[start:end] use it. It numbers
// rows within its zone, with the common rows after.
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
	b.views, b.places, b.zoneEnds = resize(b.views, len(b.described)), resize(b.places, b.records.Len()), resize(b.zoneEnds, d.zones)
	// A counting sort. Until the views are placed, places holds their keys.
	next := make([]int32, d.zones*lengths)
	for i, view := range b.described {
		key := int32(uint32(b.describedRows[view.Start])/uint32(d.BucketRows))*lengths + int32(min(view.Bucketed+view.Common, lengths-1))
		b.places[i/2][i%2] = key
		next[key]++
	}
	total := int32(0)
	for key, views := range next {
		next[key], total = total, total+views
		b.zoneEnds[key/lengths] = int(total)
	}
	for i, view := range b.described {
		place := &b.places[i/2][i%2]
		key := *place
		*place, b.views[next[key]] = next[key], view
		next[key]++
	}
	// Every pass over the views then reads their rows in one stream.
	b.rows = b.rows[:0]
	for i, view := range b.views {
		b.views[i].Start = uint32(len(b.rows))
		b.rows = append(b.rows, view.Rows(b.describedRows)...)
	}
	return nil
}

func (b *batch) describe(d *design) error {
	views, rows, firstCommon := b.described[:0], b.describedRows[:0], uint16(d.zonedRows())
	var seen [2]eval.Delta
	for i := range b.records.Len() {
		head, ok := d.set.Describe(b.records.At(i).Packed(), &seen)
		if !ok {
			return errBadRecord
		}
		for side := range seen {
			zoned, common := seen[side].Bucketed.Added.All(), seen[side].Common.Added.All()
			views = append(views, kernel.View{Start: uint32(len(rows)), Bucketed: uint16(len(zoned)), Common: uint16(len(common)), Head: uint16(2*head + side)})
			for j := range common {
				common[j] += firstCommon
			}
			rows = append(append(rows, zoned...), common...)
		}
	}
	b.described, b.describedRows = views, rows
	return nil
}

func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// index builds the chunks, which only the backward pass needs.
func (b *batch) index(d *design) {
	b.chunks, b.commonUsed = resize(b.chunks, d.zones), resize(b.commonUsed, d.CommonRows)
	clear(b.commonUsed)
	// Having a place for every 16-bit number spares the bounds checks.
	var next [1 << 16]uint32
	start := 0
	for zone, end := range b.zoneEnds {
		b.chunks[zone] = resize(b.chunks[zone], (end-start+chunkViews-1)/chunkViews)
		for i := range b.chunks[zone] {
			c := &b.chunks[zone][i]
			c.start, c.end = start, start+(end-start)/(len(b.chunks[zone])-i)
			b.fill(c, d, zone, &next)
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
func (b *batch) fill(c *chunk, d *design, zone int, next *[1 << 16]uint32) {
	views := b.views[c.start:c.end]
	last := views[len(views)-1]
	rows := b.rows[views[0].Start : last.Start+uint32(last.Bucketed+last.Common)]
	for _, row := range rows {
		next[row]++
	}
	zoned, common := next[zone*d.BucketRows:][:d.BucketRows], next[d.zonedRows():][:d.CommonRows]
	c.uses = c.uses[:0]
	total := c.addUses(zoned, 0, 0)
	zonedUses := len(c.uses)
	c.addUses(common, d.BucketRows, total)
	for _, use := range c.uses[zonedUses:] {
		b.commonUsed[int(use.Row)-d.BucketRows] = true
	}
	c.uses = slices.Grow(c.uses, kernel.LookAhead)

	users := resize(c.users, len(rows))
	for v, view := range views {
		for _, row := range view.Rows(b.rows) {
			users[next[row]] = uint16(v)
			next[row]++
		}
	}
	c.users = users
	clear(zoned)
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

func (b *batch) head(record int) int { return int(b.views[b.places[record][0]].Head / 2) }
