package facts

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"halftwist/eval"
	"halftwist/variants/mobius/internal/layout"
)

func TestTheKernelListsTheSameRows(t *testing.T) { listsTheSameRows(t, listCommon) }

func listsTheSameRows(t *testing.T, kernel func(fresh, old *facts, perspectives *[2]eval.Delta)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		var sheets [2]facts
		for i := range sheets {
			used := unsafe.Slice(&sheets[i].passers[0], (unsafe.Offsetof(sheets[i].pieces)+8*layout.MostPieces)/2)
			for place := range used {
				used[place] = fact(random.IntN(2 + trial*trial%(2*factCount)))
			}
		}
		var fast, plain [2]eval.Delta
		kernel(&sheets[0], &sheets[1], &fast)
		listCommonGo(&sheets[0], &sheets[1], &plain)
		sorted := func(list *eval.RowList) []uint16 { return slices.Sorted(slices.Values(list.All())) }
		for side := range fast {
			got, want := &fast[side].Common, &plain[side].Common
			if !slices.Equal(sorted(&got.Added), sorted(&want.Added)) || !slices.Equal(sorted(&got.Removed), sorted(&want.Removed)) {
				t.Fatalf("trial %d: added %v and removed %v, want %v and %v", trial, got.Added.All(), got.Removed.All(), want.Added.All(), want.Removed.All())
			}
		}
	}
}
