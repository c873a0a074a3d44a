package game_test

import (
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

func load(t testing.TB, text string) *game.Game {
	t.Helper()
	g, _, err := game.Load(strings.NewReader(text), 1)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return g
}

func TestGamesSurvivePGN(t *testing.T) {
	endings := []func(*game.Game, position.Color) error{(*game.Game).Resign, (*game.Game).Forfeit, nil}
	for _, variant := range game.Variants() {
		for _, end := range endings {
			g := start(t, game.Setup{Variant: variant, Seed: 5}, "")
			g.White = `Zoë "]" \ <b>`
			for i := range 21 {
				legal := g.Legal()
				if _, err := g.PlayMove(legal[i*7%len(legal)].Move); err != nil {
					t.Fatal(err)
				}
			}
			if end != nil && end(g, position.Black) != nil {
				t.Fatal("the game ended early")
			}
			back := load(t, g.PGN())
			if back.PGN() != g.PGN() || back.White != g.White || back.Black != "" || back.Outcome() != g.Outcome() || !slices.Equal(back.History(), g.History()) {
				t.Errorf("saved:\n%sloaded:\n%s", g.PGN(), back.PGN())
			}
		}
	}
}

func TestLoadedGameKeepsItsTagsAndComments(t *testing.T) {
	g := load(t, "[Site \"Hastings\"]\n[Termination \"adjudication\"]\n\n1. e4 {best} e5 {solid} 1-0")
	if g.Ending() != "The game ended 1-0." {
		t.Errorf("an adjudication reads %q", g.Ending())
	}
	g.Undo()
	if _, err := g.Play("c5"); err != nil {
		t.Fatal(err)
	}
	if text := g.PGN(); !strings.Contains(text, "Hastings") || !strings.Contains(text, "1. e4 {best} 1... c5 *") || strings.Contains(text, "adjudication") {
		t.Errorf("saved again:\n%s", text)
	}
}

func TestLoadRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no game",
		"1. e4 e5\n2. Ke3 *":         "line 2",
		"1. e4 -- 2. d4 *":           "passes",
		"[Variant \"shogi\"]\n\n*\n": "shogi",
	} {
		if _, _, err := game.Load(strings.NewReader(text), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: the error is %v, want %q", text, err, want)
		}
	}
}

func TestLoadIgnoresTheOtherGames(t *testing.T) {
	const file = "1. e5 *\n\n1. d4 *\n\n1. c4 *\n"
	for number, want := range map[int]string{0: "numbered from 1", 1: "line 1", 2: "d4 and more", 3: "c4", 4: "last is game 3"} {
		var got string
		if g, more, err := game.Load(strings.NewReader(file), number); err != nil {
			got = err.Error()
		} else if got = g.History()[0].SAN; more {
			got += " and more"
		}
		if !strings.Contains(got, want) {
			t.Errorf("game %d: %q, want %q", number, got, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("1. f3 e5 2. g4 Qh4# 0-1")
	f.Add("[Variant \"mobius\"]\n[Termination \"time forfeit\"]\n\n1. b5 {hello} b45 3/4-1/4")
	f.Add("[FEN \"k7/8/8/8/8/8/1r6/K7 w - - 0 1\"]\n1. Kxb2 Kb8 1/2-1/2")
	f.Fuzz(func(t *testing.T, text string) {
		for g, err := range game.Games(strings.NewReader(text)) {
			if err != nil {
				continue
			}
			if back := load(t, g.PGN()); back.FEN() != g.FEN() || back.Outcome().Result() != g.Outcome().Result() {
				t.Errorf("saved:\n%sloaded:\n%s", g.PGN(), back.PGN())
			}
		}
	})
}
