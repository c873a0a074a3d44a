package game_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

func TestParseOpponent(t *testing.T) {
	for text, want := range map[string]string{" EASY": "Easy", "1500 ": "1500", "500": "500", "499": "", "3001": "", "0": "", "club": "", "": ""} {
		if got, err := game.ParseOpponent(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q reads as %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestParseTimeControl(t *testing.T) {
	for text, want := range map[string]game.TimeControl{
		"5+3": {5 * time.Minute, 3 * time.Second}, "0.5 | 0.1": {30 * time.Second, time.Second / 10}, "10": {Base: 10 * time.Minute},
		"": {}, "0+5": {}, "5+-1": {}, "NaN": {}, "1e99+1": {}, "5+3+1": {},
	} {
		if got, err := game.ParseTimeControl(text); got != want || (err != nil) != (want.Base == 0) {
			t.Errorf("%q reads as %v, %v; want %v", text, got, err, want)
		}
	}
}

func FuzzParseTimeControl(f *testing.F) {
	f.Add("0.3333+2.5")
	f.Fuzz(func(t *testing.T, text string) {
		if control, err := game.ParseTimeControl(text); err == nil {
			if again, err := game.ParseTimeControl(control.String()); again != control {
				t.Errorf("%v reads back as %v, %v", control, again, err)
			}
		}
	})
}

func TestDrawOffers(t *testing.T) {
	const queenUp = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1"
	engine := game.NewEngine()
	for _, c := range []struct {
		fen      string
		side     position.Color
		accepted bool
	}{
		{"", position.Black, false},
		{queenUp, position.White, false},
		{queenUp, position.Black, true},
		{"4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 90 70", position.White, true},
	} {
		if got, err := engine.AcceptsDraw(t.Context(), start(t, game.Setup{FEN: c.fen}, "").Position(), c.side); got != c.accepted || err != nil {
			t.Errorf("%v in %q: accepted is %v, %v", c.side, c.fen, got, err)
		}
	}
}

func openLibrary(t *testing.T, files game.LibraryFiles) *game.Library {
	t.Helper()
	library, err := game.OpenLibrary(files, func(text string) { t.Log(text) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = library.Close() })
	return library
}

func TestTheSeedChoosesAmongBookMoves(t *testing.T) {
	const startKey, a2a3, h2h3, weight = 0x463b96181691fc9c, 8<<6 | 16, 15<<6 | 23, 1
	var book []byte
	for _, move := range []uint64{a2a3, h2h3} {
		book = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(book, startKey), move<<48|weight<<32)
	}
	path := filepath.Join(t.TempDir(), "book.bin")
	if err := os.WriteFile(path, book, 0o600); err != nil {
		t.Fatal(err)
	}
	engine, pos := game.EngineConfig{Library: openLibrary(t, game.LibraryFiles{Book: path})}.NewEngine(), start(t, game.Setup{}, "").Position()
	played := map[string]bool{}
	for seed := range uint64(8) {
		opponent := game.Opponent{Level: search.Hard, Seed: seed}
		first, _ := engine.Reply(t.Context(), pos, opponent)
		if again, err := engine.Reply(t.Context(), pos, opponent); again != first || err != nil {
			t.Fatalf("seed %d gives %v, then %v, %v", seed, first, again, err)
		}
		played[pos.FormatMove(first)] = true
	}
	if len(played) != 2 || !played["a2a3"] || !played["h2h3"] {
		t.Errorf("the engine plays %v", played)
	}
}

func TestTheBuiltInBookIsPlayedWhenAskedFor(t *testing.T) {
	library, pos := openLibrary(t, game.LibraryFiles{Book: "builtin"}), start(t, game.Setup{Variant: "mobius"}, "").Position()
	for seed := range uint64(8) {
		want := variants.BuiltInBook().Choose(pos, nil, rand.New(rand.NewPCG(seed, pos.State().Key)))
		if got, err := (game.EngineConfig{Library: library}).NewEngine().Reply(t.Context(), pos, game.Opponent{Level: search.Easy, Seed: seed}); got != want || err != nil {
			t.Errorf("seed %d gives %v, %v, and the book %v", seed, got, err, want)
		}
	}
}

func TestBookScoresAreWhites(t *testing.T) {
	pos := start(t, game.Setup{Variant: "mobius"}, "b5").Position()
	entries := variants.BuiltInBook().Entries(pos)
	moves, err := (*game.Library)(nil).BookMoves(pos)
	if err != nil || len(moves) == 0 || len(moves) != len(entries) {
		t.Fatalf("%d moves of %d: %v", len(moves), len(entries), err)
	}
	for i, e := range entries {
		if got := moves[i]; got.Line[0].Move != e.Move || got.Expected != 1-e.Score.Expected() || got.Centipawns*int(e.Score) > 0 {
			t.Errorf("%+v stands for %+v", got, e)
		}
	}
}

func TestAnalysisUsesSyzygyTables(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	engine := game.EngineConfig{Library: openLibrary(t, game.LibraryFiles{Syzygy: filepath.Join(data, "syzygy")})}.NewEngine()
	pos := start(t, game.Setup{FEN: "8/8/8/4k3/8/8/8/KBN5 w - - 0 1"}, "").Position()
	if a, err := engine.Analyse(t.Context(), pos, 100); a.Centipawns < 10_000 || err != nil {
		t.Errorf("a bishop and a knight are worth %s, %v", a.Score(), err)
	}
}
