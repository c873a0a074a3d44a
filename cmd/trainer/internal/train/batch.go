package train

import (
	"errors"
	"math/bits"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
	"halftwist/position"
)

const (
	maxMen = 32
	// chunkViews is how many views' slopes stay in the cache together.
	chunkViews = 1536
)

// batch is some positions, laid out for the kernels. Each gives two views, and
// these are sorted by king zone, and then by length so that loops are foreseen.
type batch struct {
	records []dataset.Record
	views   []kernel.View
	// places holds where each record's views went, the mover's first.
	places [][2]int32
	// zoneEnds holds where each zone's views end.
	zoneEnds []int
	// chunks holds the pieces of each zone's views.
	chunks [][]chunk
	users  []uint16
}

// chunk lists, for each row, which views of views[start:end] use it.
type chunk struct {
	start, end int
	counts     [nnue.ZoneRows]uint16
	users      []uint16
}

var errBadRecord = errors.New("the training data holds an impossible position")

// arrange lays out b.records.
func (b *batch) arrange(shape *nnue.Shape) error {
	zones, count := shape.ZoneCount(), len(b.records)
	b.views, b.places, b.zoneEnds = resize(b.views, 2*count), resize(b.places, count), resize(b.zoneEnds, zones)
	// A counting sort. Until the views are placed, places holds their keys.
	next := make([]int32, zones*maxMen)
	for i := range b.records {
		kings, ok := findKings(&b.records[i])
		if !ok {
			return errBadRecord
		}
		for side, king := range kings {
			zone, mirror := shape.View(king ^ 56*side)
			key := zone*maxMen + bits.OnesCount64(b.records[i].Occupied()) - 1
			b.places[i][side] = int32(key<<6 | mirror ^ 56*side)
			next[key]++
		}
	}
	total := int32(0)
	for key, views := range next {
		next[key], total = total, total+views
		b.zoneEnds[key/maxMen] = int(total)
	}
	for i := range b.records {
		ours, theirs := b.places[i][0], b.places[i][1]
		b.places[i] = [2]int32{next[ours>>6], next[theirs>>6]}
		if next[ours>>6]++; ours>>6 == theirs>>6 {
			b.places[i][1]++
		}
		next[theirs>>6]++
		describe(&b.records[i], &b.views[b.places[i][0]], &b.views[b.places[i][1]], uint16(ours&63), uint16(theirs&63))
	}
	return nil
}

func resize[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length)
	}
	return s[:length]
}

// findKings returns the squares of the mover's king and the other.
func findKings(record *dataset.Record) (kings [2]int, ok bool) {
	const ones = 0x1111111111111111
	occupied := record.Occupied()
	low, high := record.Men()
	men := bits.OnesCount64(occupied)
	for side := range kings {
		king := uint64(position.NewPiece(position.Color(side), position.King)) * ones
		// The lowest flag marks the first nibble that equals the king.
		inLow, inHigh := (low^king-ones)&^(low^king)&(8*ones), (high^king-ones)&^(high^king)&(8*ones)
		index := bits.TrailingZeros64(inLow) / 4
		if inLow == 0 {
			index += bits.TrailingZeros64(inHigh) / 4
		}
		if index >= men || men > maxMen {
			return kings, false
		}
		kings[side] = nthSquare(occupied, index)
	}
	return kings, true
}

// nthSquare returns the square of a set that has n others below it.
func nthSquare(set uint64, n int) (sq int) {
	for step := 32; step > 0; step /= 2 {
		if bits.OnesCount64(set&(1<<((sq+step)&63)-1)) <= n {
			sq += step
		}
	}
	return sq
}

// planes holds each man's first row, as the mover sees it.
var planes = [position.PieceLimit]uint16{1: 0, 64, 128, 192, 256, 320, 9: 384, 448, 512, 576, 640, 704}

func describe(record *dataset.Record, ours, theirs *kernel.View, ourFlip, theirFlip uint16) {
	men, more := record.Men()
	count := uint16(0)
	for set := record.Occupied(); set != 0; set &= set - 1 {
		sq := uint16(bits.TrailingZeros64(set))
		ours.Rows[count%maxMen] = planes[men&15] + (sq ^ ourFlip)
		theirs.Rows[count%maxMen] = planes[men&15^8] + (sq ^ theirFlip)
		men, more, count = men>>4|more<<60, more>>4, count+1
	}
	head := (count - 1) / 4
	ours.Count, ours.Head, theirs.Count, theirs.Head = count, 2*head, count, 2*head+1
}

// index builds the chunks, which only the backward pass needs.
func (b *batch) index() {
	b.chunks, b.users = resize(b.chunks, len(b.zoneEnds)), resize(b.users, len(b.views)*maxMen)
	start, free := 0, b.users
	for zone, end := range b.zoneEnds {
		b.chunks[zone] = resize(b.chunks[zone], (end-start+chunkViews-1)/chunkViews)
		for i := range b.chunks[zone] {
			c := &b.chunks[zone][i]
			c.start, c.end = start, start+(end-start)/(len(b.chunks[zone])-i)
			c.fill(b.views[c.start:c.end], free)
			start, free = c.end, free[len(c.users):]
		}
	}
}

func (c *chunk) fill(views []kernel.View, free []uint16) {
	// A power of two spares the bounds checks.
	const slots = 1024
	var next [slots]uint32
	for v := range views {
		for _, row := range views[v].Rows[:views[v].Count] {
			next[row%slots]++
		}
	}
	total := uint32(0)
	for row := range c.counts {
		c.counts[row] = uint16(next[row])
		next[row], total = total, total+next[row]
	}
	for v := range views {
		for _, row := range views[v].Rows[:views[v].Count] {
			free[next[row%slots]] = uint16(v)
			next[row%slots]++
		}
	}
	c.users = free[:total]
}

func (b *batch) head(record int) int { return (bits.OnesCount64(b.records[record].Occupied()) - 1) / 4 }
