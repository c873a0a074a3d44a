package game_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
)

func TestReplyDoesNotDependOnEarlierQuestions(t *testing.T) {
	busy := game.NewEngine()
	for _, variant := range game.Variants() {
		pos := start(t, game.Setup{Variant: variant}, "").Position()
		for _, level := range search.Levels() {
			opponent := game.Opponent{Level: level, Seed: 9, Nodes: 5000}
			want, err := game.NewEngine().Reply(t.Context(), pos, opponent)
			got, busyErr := busy.Reply(t.Context(), pos, opponent)
			if err != nil || busyErr != nil || got != want {
				t.Errorf("%s at %v: %v (%v), want %v (%v)", variant, level, got, busyErr, want, err)
			}
		}
	}
}

func TestAnalysisIsFromWhitesSide(t *testing.T) {
	engine, g := game.NewEngine(), start(t, game.Setup{}, "f3 e5 g4")
	a, err := engine.Analyse(t.Context(), g.Position(), 2000)
	if err != nil || a.Score() != "#-1" || a.Expected > 0.01 || a.Line[0].SAN != "Qh4#" {
		t.Errorf("before the mate: %+v, %v", a, err)
	}
	hint, err := engine.Hint(t.Context(), g.Position())
	if _, played := g.Play(hint.UCI); err != nil || played != nil {
		t.Fatal(err, played)
	}
	if a, err := engine.Analyse(t.Context(), g.Position(), 0); err != nil || a.Expected != 0 || a.Line != nil {
		t.Errorf("after the mate: %+v, %v", a, err)
	}
	if _, err := engine.Reply(t.Context(), g.Position(), game.Opponent{}); !errors.Is(err, game.ErrOver) {
		t.Errorf("a reply to mate: %v", err)
	}
}

func TestCancelledReplyIsNoMove(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m, err := game.NewEngine().Reply(ctx, start(t, game.Setup{}, "").Position(), game.Opponent{})
	if m != position.NoMove || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestRemarks(t *testing.T) {
	for moves, want := range map[string]string{
		"e4":                       "",
		"e4 d5 exd5 Qxd5":          "",
		"f3 e5 g4":                 "that lets me mate in 1",
		"f3 e5 g4 a6":              "you had mate in 1 with Qh4#",
		"e4 e5 d3 Nf6 a3 Ng4":      "that leaves your knight on g4 undefended",
		"d4 e6 Nf3 h6 Nbd2 Qg5 h3": "you could have taken my queen on g5 with Nxg5",
		"d4 h6 Nf3 e6 a3 Qg5":      "take your queen on g5",
		"e4 e6 d4 Qf6 e5 Qf5 Bd3":  "well found",
	} {
		g := start(t, game.Setup{}, moves)
		history := g.History()
		// One engine's table would make each remark depend on the map's order.
		got := game.NewEngine().Remark(t.Context(), g.PositionAt(len(history)-1), history[len(history)-1].Move)
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: %q, want %q", moves, got, want)
		}
	}
}
