package suite

import (
	"strings"
	"testing"

	"halftwist/variants"
)

func TestSecondKey(t *testing.T) {
	chess, err := variants.Lookup("chess")
	if err != nil {
		t.Fatal(err)
	}
	for record, want := range map[string]struct {
		keys    string
		decided bool
	}{
		"kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;":                         {"Ra6", true},
		"kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 1;":                         {"", true},
		"rn2N3/8/4R3/B3R3/3kP1N1/K2n4/8/1q6 w - - dm 2;":              {"Rd5+ Rd6+", true},
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - dm 40;": {"", false},
	} {
		cases, err := Read(strings.NewReader(record), "", chess)
		if err != nil {
			t.Fatal(err)
		}
		if got := findKeys(t.Context(), &cases[0]); strings.Join(got.Moves, " ") != want.keys || got.Decided != want.decided {
			t.Errorf("%s: %+v", record, got)
		}
	}
}
