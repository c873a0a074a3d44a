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
	g, _, _, err := game.Load(strings.NewReader(text), 1)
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
			if back.PGN() != g.PGN() || back.White != g.White || back.Black != "" || back.Outcome().Result() != g.Outcome().Result() || !slices.Equal(back.History(), g.History()) {
				t.Errorf("saved:\n%sloaded:\n%s", g.PGN(), back.PGN())
			}
		}
	}
}

func TestALoadedGameLosesNothing(t *testing.T) {
	const annotated = "[Site \"Hastings\"]\n[Termination \"adjudication\"]\n\n1. e4! {best} e5 {solid} (1... c5 $14 2. c3) 1-0"
	for _, c := range []struct {
		file  string
		undos int
		moves string
		want  string
	}{
		{annotated, 0, "", "1. e4! {best} 1... e5 {solid} (1... c5 $14 2. c3) 1-0"},
		{annotated, 2, "", "1. e4! {best} 1... e5 {solid} (1... c5 $14 2. c3) 1-0"},
		{annotated, 1, "e5", "1. e4! {best} 1... e5 {solid} (1... c5 $14 2. c3) 1-0"},
		{annotated, 1, "", "1. e4! {best} (1. e4 e5 {solid 1-0 adjudication} (1... c5 $14 2. c3)) *"},
		{annotated, 1, "e6", "1. e4! {best} 1... e6 (1... e5 {solid 1-0 adjudication}) (1... c5 $14 2. c3) *"},
		{annotated, 1, "c5 Nf3", "1. e4! {best} 1... c5 $14 (1... e5 {solid 1-0 adjudication}) 2. Nf3 (2. c3) *"},
		{"1. e4 -- 2. d4 *", 5, "c4 e5", "1. e4 -- 2. c4 (2. d4) 2... e5 *"},
		{"1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 *", 0, "e4", "4. Ng1 Ng8 5. e4 *"},
	} {
		g := load(t, c.file)
		for range c.undos {
			g.Undo()
		}
		for move := range strings.FieldsSeq(c.moves) {
			if _, err := g.Play(move); err != nil {
				t.Fatal(err)
			}
		}
		text := g.PGN()
		if !strings.HasSuffix(strings.Join(strings.Fields(text), " "), c.want) || g.PGN() != text ||
			strings.Contains(text, "[Termination") != strings.HasSuffix(c.want, "1-0") {
			t.Errorf("after %d undos and %q, want %s:\n%s", c.undos, c.moves, c.want, text)
		}
	}
}

func TestTheFilesResultStands(t *testing.T) {
	const repeated = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 "
	for text, want := range map[string]string{
		"1. e4 1-0": "The game ended 1-0.",
		`[Termination "Ann won by resignation"] 1. e4 1-0`: "White wins by resignation.",
		`[Termination "Time forfeit"] ` + repeated + "0-1": "Black wins on time.",
		repeated + "0-1":          "The game ended 0-1.",
		repeated + "1/2-1/2":      "Draw by threefold repetition.",
		repeated + "*":            "",
		"1. f3 e5 2. g4 Qh4# 0-1": "Black wins by checkmate.",
	} {
		g := load(t, text)
		if result := text[strings.LastIndex(text, " "):]; g.Ending() != want || !strings.HasSuffix(g.PGN(), result+"\n\n") {
			t.Errorf("%s: %q, want %q, and saved as\n%s", text, g.Ending(), want, g.PGN())
		}
	}
}

func TestLoadRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no game",
		"1. e4 e5\n2. Ke3 *":         "line 2",
		"[Variant \"shogi\"]\n\n*\n": "shogi",
	} {
		if _, _, _, err := game.Load(strings.NewReader(text), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: the error is %v, want %q", text, err, want)
		}
	}
}

func TestLoadIgnoresTheOtherGames(t *testing.T) {
	const file = "1. e5 *\n\n1. d4 *\n\n1. c4 *\n"
	for number, want := range map[int]string{0: "numbered from 1", 1: "line 1", 2: "d4 and more", 3: "c4", 4: "last is game 3"} {
		var got string
		if g, _, more, err := game.Load(strings.NewReader(file), number); err != nil {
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
		g, _, _, err := game.Load(strings.NewReader(text), 1)
		if err != nil {
			return
		}
		for range 3 {
			if back := load(t, g.PGN()); len(g.History()) > 0 && back.FEN() != g.FEN() {
				t.Errorf("saved:\n%sloaded:\n%s", g.PGN(), back.PGN())
			}
			g.Undo()
		}
	})
}
