package game_test

import (
	"context"
	"errors"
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

func TestACancelledReplySaysSoAndGivesItsMoveSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	pos := start(t, game.Setup{}, "").Position()
	m, err := game.NewEngine().Reply(ctx, pos, game.Opponent{})
	if m == position.NoMove || pos.Resolve(m) != m || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", m, err)
	}
}
