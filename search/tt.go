package search

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"halftwist/internal/memory"
	"halftwist/position"
)

// entry is what the TT knows of a position. From the lowest bit: brief move
// (21), bound (2), was on a PV (1), depth (8), score (16), raw evaluation (16).
// The zero entry is empty.
type entry uint64

const (
	boundShift = position.BriefBits
	ttPvShift  = boundShift + 2
	depthShift = ttPvShift + 1
	scoreShift = depthShift + 8
	evalShift  = scoreShift + 16

	// evalOnlyDepth marks an entry that saves nothing but an evaluation.
	evalOnlyDepth = -1
	emptyDepth    = -2
	deepestEntry  = emptyDepth + 255
)

func newEntry(m position.Move, bound Bound, ttPv bool, depth, score, rawEval int) entry {
	return entry(m.Brief()) | entry(bound)<<boundShift | entry(when(ttPv, 1))<<ttPvShift |
		entry(min(depth, deepestEntry)-emptyDepth)<<depthShift |
		entry(uint16(score))<<scoreShift | entry(uint16(rawEval))<<evalShift
}

func (e entry) move() position.Move { return position.Move(e).Brief() }
func (e entry) bound() Bound        { return Bound(e>>boundShift) & Exact }
func (e entry) ttPv() bool          { return e>>ttPvShift&1 != 0 }
func (e entry) depth() int          { return int(uint8(e>>depthShift)) + emptyDepth }
func (e entry) score() int          { return int(int16(e >> scoreShift)) }
func (e entry) rawEval() int        { return int(int16(e >> evalShift)) }

// bucket fills half a cache line. Each entry has a tag of 21 bits: 16 of its key,
// then the search that wrote it. Threads take no lock, so a tag can end up on
// the wrong entry; that is as rare and as harmless as a collision of keys.
type bucket struct {
	tags    atomic.Uint64
	entries [bucketSize]atomic.Uint64
}

const (
	bucketSize  = 3
	checkBits   = 16
	tagBits     = 21
	tagMask     = 1<<tagBits - 1
	ageMask     = 1<<(tagBits-checkBits) - 1
	bucketBytes = int(unsafe.Sizeof(bucket{}))
)

// transpositionTable is the transposition table, which all threads share.
type transpositionTable struct {
	buckets []bucket
	age     uint64
	block   *memory.Block
	// used is whether it may hold entries; resident, whether its pages exist.
	used, resident bool
}

func (t *transpositionTable) bucketOf(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *transpositionTable) prefetch(key uint64) { memory.Prefetch(unsafe.Pointer(t.bucketOf(key))) }

func (t *transpositionTable) probe(key uint64) entry {
	b := t.bucketOf(key)
	switch tags := b.tags.Load(); uint16(key) {
	case uint16(tags):
		return entry(b.entries[0].Load())
	case uint16(tags >> tagBits):
		return entry(b.entries[1].Load())
	case uint16(tags >> (2 * tagBits)):
		return entry(b.entries[2].Load())
	}
	return 0
}

// store replaces the position's own entry, or else the shallowest and oldest.
func (t *transpositionTable) store(key uint64, e entry) {
	const agePenalty, depthSlack = 4, 4
	b := t.bucketOf(key)
	tags, tag := b.tags.Load(), uint64(uint16(key))|t.age<<checkBits
	victim, leastWorth := 0, infinity
	for i := range bucketSize {
		old, oldTag := entry(b.entries[i].Load()), tags>>(i*tagBits)&tagMask
		if uint16(oldTag) == uint16(key) {
			if e.move() == position.NoMove {
				e |= entry(old.move())
			}
			if oldTag == tag && e.bound() != Exact && e.depth()+depthSlack+when(e.ttPv(), 2) <= old.depth() {
				e = old&^entry(old.move()) | entry(e.move())
			}
			victim = i
			break
		}
		if worth := old.depth() - agePenalty*int((t.age-oldTag>>checkBits)&ageMask) - when(old == 0, mate); worth < leastWorth {
			victim, leastWorth = i, worth
		}
	}
	put(&b.entries[victim], uint64(e))
	if updated := tags&^(tagMask<<(victim*tagBits)) | tag<<(victim*tagBits); updated != tags {
		put(&b.tags, updated)
	}
}

// put is a plain store. An atomic one would wait for all earlier stores, and no
// reader needs them in order.
//
//go:norace
func put(word *atomic.Uint64, value uint64) { *(*uint64)(unsafe.Pointer(word)) = value }

func (t *transpositionTable) newSearch() { t.age, t.used = (t.age+1)&ageMask, true }

// fullness samples how many entries in a thousand this search has written.
func (t *transpositionTable) fullness() int {
	count := 0
	for i := range 1000 {
		b, slot := &t.buckets[i/bucketSize], i%bucketSize
		count += when(b.entries[slot].Load() != 0 && b.tags.Load()>>(slot*tagBits+checkBits)&ageMask == t.age, 1)
	}
	return count
}

func (t *transpositionTable) resize(megabytes int) error {
	block, err := memory.Allocate(uint64(megabytes) << 20)
	if err != nil {
		return err
	}
	t.release()
	bytes := block.Bytes()
	t.block, t.buckets = block, unsafe.Slice((*bucket)(unsafe.Pointer(&bytes[0])), len(bytes)/bucketBytes)
	return nil
}

// ensure makes sure of a table: a small one, if the system refuses the size.
func (t *transpositionTable) ensure(megabytes int) {
	if t.buckets == nil && t.resize(megabytes) != nil {
		t.buckets = make([]bucket, 1<<20/bucketBytes)
	}
}

func (t *transpositionTable) release() {
	if t.block != nil {
		t.block.Free()
	}
	*t = transpositionTable{}
}

func (t *transpositionTable) clear(threads int) {
	if t.used {
		t.zero(threads)
	}
}

// touch has the system provide the pages of a new table now.
func (t *transpositionTable) touch(threads int) {
	if !t.resident && !t.used {
		t.zero(threads)
	}
}

func (t *transpositionTable) zero(threads int) {
	var all sync.WaitGroup
	part := len(t.buckets)/threads + 1
	for from := 0; from < len(t.buckets); from += part {
		all.Go(func() { clear(t.buckets[from:min(from+part, len(t.buckets))]) })
	}
	all.Wait()
	t.age, t.used, t.resident = 0, false, true
}
