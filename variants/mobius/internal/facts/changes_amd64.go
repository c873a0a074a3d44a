//go:build !purego

package facts

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"

	"halftwist/eval"
	"halftwist/variants/mobius/internal/layout"
)

var hasAVX512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2

// These twins give the assembler the offsets of their fields.
//
//nolint:unused // the linter does not read assembly
type (
	changes eval.RowChanges
	list    eval.RowList
)

// usedBytes is the part of facts that can hold any: a whole number of vectors.
const usedBytes = unsafe.Offsetof(facts{}.pieces) + layout.MostPieces*unsafe.Sizeof([4]fact{})

// The AVX2 kernel's frame is made for this size.
var _ [usedBytes]byte = [320]byte{}

// listCommon fills the lists of common rows, which must be empty.
func listCommon(fresh, old *facts, perspectives *[2]eval.Delta) {
	white, black := &perspectives[0].Common, &perspectives[1].Common
	switch {
	case hasAVX512:
		listCommonAVX512(fresh, old, white, black)
	case cpu.X86.HasAVX2:
		listCommonAVX2(fresh, old, white, black)
	default:
		listCommonGo(fresh, old, perspectives)
	}
}

// packers holds, for each choice among eight words, the shuffle that moves the chosen to the front.
//
//nolint:unused // as above
var packers = func() (table [256][8]uint16) {
	for chosen := range table {
		for i, rest := 0, uint(chosen); rest != 0; i, rest = i+1, rest&(rest-1) {
			table[chosen][i] = uint16(0x0100 + 0x0202*bits.TrailingZeros(rest))
		}
	}
	return table
}()

//go:noescape
func listCommonAVX512(fresh, old *facts, white, black *eval.RowChanges)

//go:noescape
func listCommonAVX2(fresh, old *facts, white, black *eval.RowChanges)
