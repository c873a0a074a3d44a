package prove

import (
	"unsafe"

	"halftwist/position"
)

// fact is what has been proved of one position, in moves of the attacker.
type fact struct {
	key uint64
	// move gave the mate or, for a defender, the latest escape.
	move position.Move
	// There is no mate within safe moves, and there is one within mate unless
	// that is 0.
	safe, mate uint8
}

// effort ranks facts by what it would cost to prove them again.
func (f *fact) effort() uint8 { return max(f.safe, f.mate) }

// bucket fills a cache line.
type bucket [4]fact

const firstBuckets = 1 << 10

// table keeps facts under their whole keys. It starts small, so that an easy
// problem takes no time to set up, and doubles as it fills.
type table struct {
	buckets           []bucket
	mostBuckets, used int
}

func newTable(megabytes int) table {
	return table{buckets: make([]bucket, firstBuckets), mostBuckets: megabytes * (1 << 20 / int(unsafe.Sizeof(bucket{})))}
}

func (t *table) bucketOf(key uint64) *bucket { return &t.buckets[key&uint64(len(t.buckets)-1)] }

// probe returns a fact that claims nothing if it has none.
func (t *table) probe(key uint64) fact {
	b := t.bucketOf(key)
	for i := range b {
		if b[i].key == key {
			return b[i]
		}
	}
	return fact{key: key}
}

// store replaces the position's own fact, or else the cheapest.
func (t *table) store(f fact) {
	b := t.bucketOf(f.key)
	victim := &b[0]
	for i := range b {
		if b[i].key == f.key {
			b[i] = f
			return
		}
		if b[i].effort() < victim.effort() {
			victim = &b[i]
		}
	}
	if victim.effort() == 0 {
		t.used++
	}
	*victim = f
}

func (t *table) crowded() bool {
	return t.used > len(t.buckets)*len(bucket{})/2 && 2*len(t.buckets) <= t.mostBuckets
}

// grow doubles the table. That takes seconds if it is large, so it gives up, and
// leaves the table as it was, if stop returns true.
func (t *table) grow(stop func() bool) {
	larger := table{buckets: make([]bucket, 2*len(t.buckets)), mostBuckets: t.mostBuckets}
	for i := range t.buckets {
		if i%firstBuckets == firstBuckets-1 && stop() {
			return
		}
		for _, f := range t.buckets[i] {
			if f.effort() > 0 {
				larger.store(f)
			}
		}
	}
	*t = larger
}
