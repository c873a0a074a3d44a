//go:build !purego

package inputs

import (
	"math/bits"

	"halftwist/eval"
	"halftwist/position"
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

//nolint:unused // the linter does not read assembly
var (
	squares = bb.Squares
	// filesOf lists the bits of a rank.
	filesOf = func() (files [256][8]uint8) {
		for rank := range files {
			for i, set := 0, uint8(rank); set != 0; i, set = i+1, set&(set-1) {
				files[rank][i] = uint8(bits.TrailingZeros8(set))
			}
		}
		return files
	}()
	// rankRows has a row for each byte of an AttackMap, to which a target adds its file,
	// its colour and its kind. Kinds count from a pawn's 1, and planes from 0.
	rankRows = func() (rows [8 * position.PieceLimit]uint16) {
		for i := range rows {
			rows[i] = attackerPlanes[i/8] + uint16(i%8*8) - uint16(position.Pawn)<<8
		}
		return rows
	}()
)

func (t *twinLists) listThreats(before, now scene) {
	switch {
	case bb.HasByteVectors:
		listThreatsAVX512(t, before.Placement, now.Placement, before.attacks, now.attacks)
	case bb.HasVectors:
		listThreatsAVX2(t, before.Placement, now.Placement, before.attacks, now.attacks)
	default:
		t.listThreatsGo(before, now)
	}
}

//go:noescape
func listThreatsAVX2(t *twinLists, before, now *bb.Placement, attacksBefore, attacksNow *bb.AttackMap)

//go:noescape
func listThreatsAVX512(t *twinLists, before, now *bb.Placement, attacksBefore, attacksNow *bb.AttackMap)
