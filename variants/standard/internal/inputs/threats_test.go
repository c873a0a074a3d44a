package inputs

import (
	"slices"
	"testing"
)

// PairRow is for the tests that need a board, and so lie outside the package.
var PairRow = pairRow

func TestEveryPawnPairHasARowOfItsOwn(t *testing.T) {
	var rows []uint16
	for a := range pairRow {
		rows = append(rows, pairRow[a][:a]...)
	}
	rows = slices.DeleteFunc(rows, func(row uint16) bool { return row == 0 })
	slices.Sort(rows)
	if len(rows) != pairRows || len(slices.Compact(rows)) != pairRows || rows[0] != threatRows || rows[pairRows-1] != threatRows+pairRows-1 {
		t.Errorf("%d pairs, from row %d", len(rows), rows[0])
	}
}
