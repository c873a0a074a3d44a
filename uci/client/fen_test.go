package client_test

import (
	"testing"

	"halftwist/uci/client"
	"halftwist/variants/standard"
)

func TestFEN(t *testing.T) {
	for _, test := range []struct {
		fen      string
		chess960 bool
		want     string
	}{
		{standard.Rules(false).StartFEN, false, ""},
		{standard.Rules(true).StartFEN, true, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1"},
		{"r3k3/8/8/8/8/8/8/4K2R b Kq - 0 1", false, "r3k3/8/8/8/8/8/8/4K2R b Kq - 0 1"},
		{"1rk5/8/8/8/8/8/8/3K1R1R b Fq - 0 1", true, "1rk5/8/8/8/8/8/8/3K1R1R b Fb - 0 1"},
		{"2k5/8/8/8/8/8/8/3K4 b - - 0 1", true, "2k5/8/8/8/8/8/8/3K4 b - - 0 1"},
	} {
		pos, _, err := standard.Parse(test.fen, test.chess960)
		if err != nil {
			t.Fatal(err)
		}
		if got := client.FEN(pos); got != test.want {
			t.Errorf("%s: got %q, want %q", test.fen, got, test.want)
		}
	}
}
