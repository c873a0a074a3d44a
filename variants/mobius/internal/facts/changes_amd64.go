//go:build !purego

package facts

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"halftwist/eval"
	"halftwist/variants/mobius/internal/layout"
)

var wide = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2

// These twins give the assembler the offsets of their fields.
//
//nolint:unused // the linter does not read assembly
type (
	changes eval.RowChanges
	list    eval.RowList
)

// usedBytes is the part of facts that can hold any: a whole number of vectors.
//
//nolint:unused // as above
const usedBytes = unsafe.Offsetof(facts{}.pieces) + layout.MostPieces*unsafe.Sizeof([4]fact{})

// listCommon fills the lists of common rows, which must be empty.
func listCommon(fresh, old *facts, perspectives *[2]eval.Delta) {
	if wide {
		listCommonAVX512(fresh, old, &perspectives[0].Common, &perspectives[1].Common)
	} else {
		listCommonGo(fresh, old, perspectives)
	}
}

//go:noescape
func listCommonAVX512(fresh, old *facts, white, black *eval.RowChanges)
