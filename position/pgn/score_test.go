package pgn_test

import (
	"testing"

	"halftwist/position/pgn"
)

func TestCentipawns(t *testing.T) {
	for comment, want := range map[string]int{"+0.31/12 0.523s": 31, "-12.07/9, n=5": -1207, "0.00/40": 0} {
		if got, ok := (pgn.Move{Comment: comment}).Centipawns(); !ok || got != want {
			t.Errorf("%q gives %d, %v; want %d", comment, got, ok, want)
		}
	}
	for _, comment := range []string{"", "book", "+M5/20 0.1s", "0.523s", "1/2-1/2", "1.5/2nd prize"} {
		if got, ok := (pgn.Move{Comment: comment}).Centipawns(); ok {
			t.Errorf("%q gives %d", comment, got)
		}
	}
}
