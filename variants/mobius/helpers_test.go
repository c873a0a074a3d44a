package mobius

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/positiontest"
)

// fenOf writes the FEN of pieces listed as "Ka10 Rc30 kd60 ra30 w".
func fenOf(t testing.TB, list string) string {
	t.Helper()
	words := strings.Fields(list)
	var b Board
	for slot, word := range words[:len(words)-1] {
		sq, err := readSquare(word[1:])
		if err != nil {
			t.Fatal(err)
		}
		b.pieces.Put(position.PieceFromLetter(word[0]), sq, uint8(slot))
	}
	return strings.Replace(b.FEN(), " w ", " "+words[len(words)-1]+" ", 1)
}

func boardOf(t testing.TB, list string) *Board {
	t.Helper()
	return mustParse(t, fenOf(t, list))
}

func mustParse(t testing.TB, fen string) *Board {
	t.Helper()
	b, _, err := Parse(fen)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// perftCases reads the suite, keeping the counts up to a limit.
func perftCases(t testing.TB, most uint64) (cases []positiontest.Case) {
	t.Helper()
	text, err := os.ReadFile("testdata/perft.epd")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(line, ";")
		c := positiontest.Case{FEN: strings.TrimSpace(fields[0])}
		for _, field := range fields[1:] {
			count, err := strconv.ParseUint(strings.Fields(field)[1], 10, 64)
			if err != nil {
				t.Fatal(err)
			}
			if count > most {
				break
			}
			c.Perft = append(c.Perft, count)
		}
		cases = append(cases, c)
	}
	return cases
}
