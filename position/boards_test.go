package position_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// board sets up a chess FEN, or a Möbius position with White to move from a
// list of pieces such as "Ka10 Rc20 kd60".
func board(t testing.TB, text string) position.Position {
	t.Helper()
	var pos position.Position
	var err error
	if strings.Contains(text, "/") {
		pos, _, err = standard.Parse(text, strings.ContainsAny(strings.Fields(text)[2], "ABCDEFGH"))
	} else {
		pos, _, err = mobius.Parse(mobiusFEN(t, text))
	}
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func mobiusFEN(t testing.TB, pieces string) string {
	t.Helper()
	rows := slices.Repeat([]string{"1111"}, 80)
	for piece := range strings.FieldsSeq(pieces) {
		row, err := strconv.Atoi(piece[2:])
		if err != nil {
			t.Fatal(err)
		}
		column, old := piece[1]-'a', rows[80-row]
		rows[80-row] = old[:column] + piece[:1] + old[column+1:]
	}
	return strings.NewReplacer("1111", "4", "111", "3", "11", "2").Replace(strings.Join(rows, "/")) + " w - - 0 1"
}
