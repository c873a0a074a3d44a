package game_test

import (
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/game/gametest"
)

func TestRemarksGiveReasons(t *testing.T) {
	for moves, want := range map[string]string{
		"e4":                       "",
		"e4 d5 exd5 Qxd5":          "",
		"f3 e5 g4":                 "that lets me mate in 1 with Qh4#",
		"f3 e5 g4 a6":              "you had mate in 1 with Qh4#",
		"e4 e5 d3 Nf6 a3 Ng4":      "that leaves your knight on g4 undefended",
		"d4 e6 Nf3 h6 Nbd2 Qg5 h3": "you could have taken my queen on g5 with Nxg5",
		"d4 h6 Nf3 e6 a3 Qg5":      "take your queen on g5",
		"f3 e5 g4 Qh4":             "well found",
		"Nc3 d6 Nd5 c6 a3 Qd7 a4 Qe6 a5 a6 h3 c5": "that allows Nc7+, a fork: the knight on c7 attacks the king on e8, the queen on e6 and the rook on a8",
	} {
		g := start(t, game.Setup{}, moves)
		history := g.History()
		before := g.PositionAt(len(history) - 1)
		got := gametest.MaterialEngine(before.Rules()).Remark(t.Context(), before, history[len(history)-1].Move)
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q, want %q", moves, got, want)
		}
	}
}
