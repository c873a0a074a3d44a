package prove

import (
	"math/rand/v2"
	"testing"
	"unsafe"
)

func TestTableGrowsOnlyToItsLimit(t *testing.T) {
	table, random := newTable(1), rand.New(rand.NewPCG(1, 2))
	costly := fact{key: random.Uint64(), safe: 3, mate: 4}
	table.store(costly)
	for range 200_000 {
		table.store(fact{key: random.Uint64(), safe: 1})
		if table.crowded() {
			size := len(table.buckets)
			if table.grow(func() bool { return true }); len(table.buckets) != size {
				t.Fatal("the table grew though told to stop")
			}
			table.grow(func() bool { return false })
		}
	}
	if size := len(table.buckets) * int(unsafe.Sizeof(bucket{})); size != 1<<20 || table.probe(costly.key) != costly {
		t.Errorf("the table has %d bytes, and holds %+v for %+v", size, table.probe(costly.key), costly)
	}
}
