package search

import (
	"testing"

	"halftwist/position"
)

func TestEntryKeepsItsFields(t *testing.T) {
	const m = position.Move(1<<position.BriefBits - 1)
	for _, score := range []int{noScore, -mate, -1, 0, mate} {
		for _, depth := range []int{evalOnlyDepth, 0, MaxDepth} {
			e := newEntry(m|1<<position.BriefBits, Upper, true, depth, score, -score)
			if e.move() != m || e.bound() != Upper || !e.ttPv() || e.depth() != depth || e.score() != score || e.rawEval() != -score {
				t.Errorf("score %d at depth %d was packed as %x", score, depth, e)
			}
		}
	}
}

func TestReplacement(t *testing.T) {
	tt := transpositionTable{buckets: make([]bucket, 1)}
	put := func(key uint64, m position.Move, depth int) { tt.store(key, newEntry(m, Lower, false, depth, 0, 0)) }
	expect := func(when string, key uint64, m position.Move, depth int) {
		t.Helper()
		if e := tt.probe(key); e.move() != m || e.depth() != depth {
			t.Errorf("%s: key %d has move %d at depth %d, want %d at %d", when, key, e.move(), e.depth(), m, depth)
		}
	}
	put(1, 11, 10)
	put(1, position.NoMove, 12)
	expect("a store without a move", 1, 11, 12)
	put(1, 12, 2)
	expect("a far shallower store", 1, 12, 12)

	put(2, 21, 3)
	put(3, 31, 8)
	put(4, 41, 1)
	expect("a full bucket", 2, position.NoMove, emptyDepth)
	expect("a full bucket", 4, 41, 1)

	for range 3 {
		tt.newSearch()
	}
	put(4, 41, 1)
	put(5, 51, 1)
	expect("three searches later", 3, position.NoMove, emptyDepth)
	expect("three searches later", 4, 41, 1)
}
