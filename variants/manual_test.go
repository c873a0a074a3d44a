package variants_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

// These tests use the names that docs/go.md promises, as its tables tell.

func TestTheManualsEngine(t *testing.T) {
	variant, err := variants.Lookup("chess")
	if err != nil {
		t.Fatal(err)
	}
	setup := variant.Setup()
	if setup.NewEvaluator, err = variant.LoadEvaluator("../eval/nnue/default.nnue"); err != nil {
		t.Fatal(err)
	}
	setup.Prober = variants.NewLibrary(func(string) {}).Prober(variant)
	engine := search.New(setup)
	defer engine.Close()
	tunable := engine.Params().Tunables()[0]
	if engine.SetThreads(2) != nil || engine.SetHash(2) != nil || engine.Params().Set(tunable.Name, tunable.Value) != nil {
		t.Error("a setting was refused")
	}

	pos, reports := setUpChess(t, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), 0
	limits := search.Limits{Depth: 4, Nodes: 100_000, MoveTime: time.Minute, Clock: &search.Clock{Remaining: time.Hour}}
	result := engine.Search(t.Context(), pos, limits, func(search.Report) { reports++ })
	line := result.Lines[0]
	if moves, _ := line.Score.Mate(); moves != 1 || line.Centipawns <= 0 || reports == 0 || result.UCI != "a1a8" ||
		result.String() != result.SAN || position.FormatLine(pos, line.PV)[0] != "Ra8#" {
		t.Errorf("%+v", result)
	}
	if weak := engine.Play(t.Context(), pos, search.Limits{}, search.Strength{Level: search.Easy}, nil); weak.SAN != "Ra8#" {
		t.Errorf("Easy played %v", weak)
	}
	strip, _ := variants.SetUp("mobius", "")
	if engine.Search(t.Context(), strip, limits, nil).Err == nil {
		t.Error("a chess engine searched the strip")
	}
}

func TestTheManualsPGN(t *testing.T) {
	const text = "[White \"A\"]\n\n1. e4 {best} (1. d4) e5 *\n"
	reader := pgn.NewReader(strings.NewReader(text), "game.pgn", variants.SetUp)
	game, err := reader.Read()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := reader.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("after the last game: %v", err)
	}
	game.SetTree(game.Tree())
	var out strings.Builder
	if err := (pgn.Format{AsRead: true}).Write(&out, game); err != nil || len(game.Moves) != 2 ||
		!strings.Contains(out.String(), "d4") || !strings.Contains(out.String(), "{best}") {
		t.Errorf("%v: %s", err, out.String())
	}
	games := 0
	for _, err := range pgn.Split(strings.NewReader(text+"\n"+text), "games.pgn", variants.SetUp) {
		if games++; err != nil {
			t.Error(err)
		}
	}
	if games != 2 {
		t.Errorf("Split gave %d games", games)
	}
}
