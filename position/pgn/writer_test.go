package pgn_test

import (
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants/standard"
)

func written(t *testing.T, game *pgn.Game) string {
	t.Helper()
	var text strings.Builder
	if err := pgn.Write(&text, game); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func randomGame(t *testing.T, variant string, random *rand.Rand) *pgn.Game {
	t.Helper()
	fen := ""
	if variant == "chess960" {
		fen = standard.Chess960FEN(random.IntN(960), random.IntN(960))
	}
	pos, err := setUp(variant, fen)
	if err != nil {
		t.Fatal(err)
	}
	game := &pgn.Game{Start: pos.Clone()}
	for len(game.Moves) < 400 && !position.Judge(pos).Over() {
		moves := position.LegalMoves(pos)
		m := moves[random.IntN(len(moves))]
		game.Moves = append(game.Moves, pgn.Move{Move: m, Comment: []string{"", "+0.31/12 0.5s"}[random.IntN(2)]})
		position.Play(pos, m)
	}
	game.Result = position.Judge(pos).Result()
	return game
}

func TestGamesReadBackInEveryNotation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, variant := range []string{"", "chess960", "mobius"} {
		for i := range 30 {
			game := randomGame(t, variant, random)
			var text strings.Builder
			if err := (pgn.Format{Notation: pgn.Notation(i % 3)}).Write(&text, game); err != nil {
				t.Fatal(err)
			}
			again, faults := readAll(text.String())
			if len(again) != 1 || !slices.Equal(again[0].Moves, game.Moves) || again[0].Result != game.Result ||
				again[0].Final().FEN() != game.Final().FEN() {
				t.Fatalf("%v in\n%s", faults, text.String())
			}
		}
	}
}

func TestTextCannotBreakOut(t *testing.T) {
	games, _ := readAll("1. e4 e5 *")
	game := games[0]
	game.SetTag("White", "a\"]\n[FEN \"x\\")
	game.SetTag("bad name]", "v")
	game.Moves[0].Comment = "} 1... a6 {\n" + strings.Repeat(`[Event "x"] %y `, 40)
	again, faults := readAll(written(t, game))
	if summary(again) != "e4 e5 *" || again[0].Tag("White") != "a\"] [FEN \"x\\" || again[0].Tag("bad_name_") != "v" {
		t.Errorf("%v in\n%s", faults, written(t, game))
	}
}

func TestAnIllegalMoveIsNotWritten(t *testing.T) {
	games, _ := readAll("1. e4 e5 *")
	games[0].Moves = games[0].Moves[1:]
	if err := pgn.Write(io.Discard, games[0]); err == nil {
		t.Error("Black moved first")
	}
}

func ExampleWrite() {
	start, _, _ := standard.Parse("7k/8/5K2/8/8/8/8/6R1 b - - 0 40", false)
	m, _ := position.ParseSAN(start, "Kh7")
	game := &pgn.Game{Start: start, Moves: []pgn.Move{{Move: m, Comment: "forced"}}, Result: "1-0"}
	game.SetTag("White", "halftwist")
	_ = pgn.Write(os.Stdout, game)
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "halftwist"]
	// [Black "?"]
	// [Result "1-0"]
	// [SetUp "1"]
	// [FEN "7k/8/5K2/8/8/8/8/6R1 b - - 0 40"]
	//
	// 40... Kh7 {forced} 1-0
}
