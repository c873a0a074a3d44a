package facts

import (
	"math/bits"
	"unsafe"

	"halftwist/eval"
	"halftwist/variants/mobius/internal/layout"
)

// listChanges adds to the perspectives what turns an earlier sheet into this one.
func (s *sheet) listChanges(earlier *sheet, perspectives *[2]eval.Delta) {
	if s.armies != earlier.armies {
		for i := range 2 * len(perspectives) {
			// Each perspective has its own side's army, and then the other's.
			bucketed, whose := &perspectives[i/2].Bucketed, i%2
			bucketed.Added.Add(uint16(whose*armies) + s.armies[i/2^whose] - 1)
			if gone := earlier.armies[i/2^whose]; gone != 0 {
				bucketed.Removed.Add(uint16(whose*armies) + gone - 1)
			}
		}
	}
	listCommon(&s.facts, &earlier.facts, perspectives)
}

// listCommonGo compares four facts at once, and marks 64 in one word.
func listCommonGo(fresh, old *facts, perspectives *[2]eval.Delta) {
	const (
		words     = unsafe.Sizeof(facts{}) / 8
		low, high = 0x7fff_7fff_7fff_7fff, 0x8000_8000_8000_8000
	)
	now, before := (*[words]uint64)(unsafe.Pointer(fresh)), (*[words]uint64)(unsafe.Pointer(old))
	for first := 0; first < len(now); first += 16 {
		a, b := (*[16]uint64)(now[first:]), (*[16]uint64)(before[first:])
		var differ uint64
		for i := 0; i < len(a); i += 4 {
			differ = differ>>4 | ((a[i]^b[i])+low)&high>>3 | ((a[i+1]^b[i+1])+low)&high>>2 | ((a[i+2]^b[i+2])+low)&high>>1 | ((a[i+3]^b[i+3])+low)&high
		}
		for ; differ != 0; differ &= differ - 1 {
			bit := uint(bits.TrailingZeros64(differ))
			place := (bit%16*4 + bit/16) % 64
			come, gone := (*[64]uint16)(unsafe.Pointer(a))[place], (*[64]uint16)(unsafe.Pointer(b))[place]
			added, removed := &perspectives[come&1].Common.Added, &perspectives[gone&1].Common.Removed
			added.Rows[uint8(added.Count)], removed.Rows[uint8(removed.Count)] = come/2, gone/2
			added.Count += layout.One(come/2 != 0)
			removed.Count += layout.One(gone/2 != 0)
		}
	}
}
