//go:build !purego

package inputs

import (
	"halftwist/eval"
	bb "halftwist/variants/standard/internal/bitboard"
)

// These twins give the assembler the offsets of their fields.
//
//nolint:unused // the linter does not read assembly
type (
	placement bb.Placement
	changes   eval.RowChanges
	list      eval.RowList
)

var squares = bb.Squares //nolint:unused // the linter does not read assembly

func (t *twinLists) listThreats(before, now scene) {
	if bb.HasByteVectors {
		listThreatsAVX512(t, before.Placement, now.Placement, before.attacks, now.attacks)
	} else {
		t.listThreatsGo(before, now)
	}
}

//go:noescape
func listThreatsAVX512(t *twinLists, before, now *bb.Placement, attacksBefore, attacksNow *bb.AttackMap)
