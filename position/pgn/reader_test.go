package pgn_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

func setUp(variant, fen string) (pos position.Position, err error) {
	switch strings.ToLower(variant) {
	case "":
		pos, _, err = standard.Parse(cmp.Or(fen, standard.Rules(false).StartFEN), false)
	case "chess960", "fischerandom":
		pos, _, err = standard.Parse(cmp.Or(fen, standard.Rules(true).StartFEN), true)
	case "mobius":
		pos, _, err = mobius.Parse(cmp.Or(fen, mobius.Rules().StartFEN))
	default:
		err = fmt.Errorf("unknown variant %q", variant)
	}
	return pos, err
}

func readAll(text string) (games []*pgn.Game, faults []error) {
	reader := pgn.NewReader(strings.NewReader(text), "f.pgn", setUp)
	for {
		game, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return games, faults
		case err != nil:
			faults = append(faults, err)
		default:
			games = append(games, game)
		}
	}
}

// summary writes each game's legal moves and result, with a bar between games.
func summary(games []*pgn.Game) string {
	var lines []string
	for _, game := range games {
		var moves []position.Move
		for _, m := range game.Moves {
			moves = append(moves, m.Move)
		}
		lines = append(lines, strings.Join(append(position.FormatLine(game.Start, moves), game.Result), " "))
	}
	return strings.Join(lines, " | ")
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	const ruy = "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O 1-0"
	const promotion = `[FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"]` + "\n"
	for text, want := range map[string]string{
		"1.e4 e5 2.Nf3 Nc6 3.Bb5 Nf6 4.0-0 1-0":                                   ruy,
		"1 e4 1... e5 2 Nf3+ 2...Nc6!? 3. Bb5± … Nf6 +- 4. 0–0 $14$1 1–0":         ruy,
		"e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1 1:0":                                  ruy,
		"1.\u00a0e2-e4\te7-e5 2. ♘f3\u200b ♞c6 3. Bf1-b5 Nf6 4. O-O 1-0":          ruy,
		"1. e4 (1. d4 {)} (1. c4 1/2-1/2) d5) e5 ; (\n% 2. a4\n2. Nf3 {a\n[b]} *": "e4 e5 Nf3 *",
		"1. e4 a6 2. e5 d5 3. exd6 e.p. ½-½":                                      "e4 a6 e5 d5 exd6 1/2-1/2",
		"1. f3 e5 2. g4 Qh4 0-1 0-1":                                              "f3 e5 g4 Qh4# 0-1",
		"[Event \"a\"]\n\n\n[Result \"0-1\"]\n\n\n1. e4\n\ne5\n":                  "e4 e5 0-1",
		"[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4":                              "e4 * | d4 *",
		"[Event \"a\"]\n\n[Event \"b\"]\n\n*":                                     "* | *",
		`[Event "a"] [Round "1"] 1. e4 1-0 [Event "b"] 1. d4 0-1`:                 "e4 1-0 | d4 0-1",
		"1. e4 e5\n1. d4 d5\n":                                                    "e4 e5 * | d4 d5 *",
		"My openings\n\n[Event \"a\"]\n1. e4 *":                                   "e4 *",
		"; remark\n{another}\n\n":                                                 "",
		promotion + "1. a8(N) *":                                                  "a8=N *",
		promotion + "1. a8=♖+ *":                                                  "a8=R+ *",
		"[variant \"Mobius\"]\n1. d′79 ¾-¼":                                       "d79 3/4-1/4",
	} {
		if games, faults := readAll(text); summary(games) != want || faults != nil {
			t.Errorf("%q:\n got %q, %v\nwant %q", text, summary(games), faults, want)
		}
	}
}

func TestTagValues(t *testing.T) {
	for line, want := range map[string]string{
		`[Event "a \"b\" \\ c"]`:          `a "b" \ c`,
		`[Event "The "Best" [game]"]`:     `The "Best" [game]`,
		`[Event "x ["y"] z"] [Round "1"]`: `x ["y"] z`,
		`[Event "5" disk"][Round "1"]`:    `5" disk`,
		`[Event "C:\games\"]`:             `C:\games\`,
		`  [ event   "a; {b}" ]  `:        "a; {b}",
		`[Event “Curly”]`:                 "Curly",
		`[Event Bare]`:                    "Bare",
		"[Event \"R\xe9ti\"]":             "R\xe9ti",
	} {
		games, faults := readAll(line + "\n\n1. e4 *\n")
		if summary(games) != "e4 *" || games[0].Tag("Event") != want {
			t.Errorf("%s: got %+v, %v", line, games, faults)
		}
	}
}

func TestCommentsStayWithTheirMoves(t *testing.T) {
	games, _ := readAll("{file}\n[Event \"a\"]\n{start} 1. e4 {one\n two} {three} (1. d4 {aside}) e5 ; four\n2. Nf3 1-0 {five}")
	game := games[0]
	got := fmt.Sprintf("%q", []string{game.Comment, game.Moves[0].Comment, game.Moves[1].Comment, game.Moves[2].Comment})
	if want := `["start" "one\n two three" "four" ""]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPassEndsTheLegalMoves(t *testing.T) {
	games, faults := readAll("1. e4 Z0 2. d4 -- 3. c4 1-0")
	if summary(games) != "e4 1-0" || len(games[0].AfterPass) != 4 {
		t.Fatalf("got %q, %v", summary(games), faults)
	}
	if text := written(t, games[0]); !strings.Contains(text, "1. e4 -- 2. d4 -- 3. c4 1-0") {
		t.Errorf("written as %s", text)
	}
}

func TestAFaultNamesItsLineAndSparesTheNextGame(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 e5\n2. Ke3 Nf6 *":              `f.pgn:3: move 2 for White, "Ke3": `,
		"1. N f3 *":                           `f.pgn:2: move 1 for White, "N": `,
		"1. e4 {lost\ne5 *":                   "f.pgn:2: the comment is not closed",
		"1. e4\n(1. d4 e5 *":                  "f.pgn:3: the variation is not closed",
		"1. e4 ) e5 *":                        "f.pgn:2: \")\" closes no variation",
		"1. e4 } e5 *":                        "f.pgn:2: \"}\" closes no comment",
		"1. e4 [%clk 0:01] e5 *":              "f.pgn:2: \"[\" among the moves",
		"[Site \"x\n[Round \"1\"]\n1. e4 *":   "f.pgn:2: a tag must look like",
		"[Site \"x\"]\n[FEN \"8/8 w\"]\n*":    "f.pgn:3: bad FEN",
		"[Variant \"atomic\"]\n\n1. e4 *":     "f.pgn:2: unknown variant",
		"1. e4 f5 2. Qh5 -- *":                "cannot pass",
		strings.Repeat("(", 1e6):              "the variation is not closed",
		strings.Repeat("Nf3 -- Ng1 -- ", 6e4): "more than 200000 plies",
	} {
		games, faults := readAll("[Event \"bad\"]\n" + text + "\n\n[Event \"good\"]\n1. d4 {fine} *")
		if len(faults) != 1 || !strings.Contains(faults[0].Error(), want) || summary(games) != "d4 *" {
			t.Errorf("%.40q: got %q, %v; want %q", text, summary(games), faults, want)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"PK\x03\x04":                          "f.pgn:1: ",
		standard.Rules(false).StartFEN + "\n": "f.pgn:1: ",
	} {
		if games, faults := readAll(text); len(games) > 0 || len(faults) == 0 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%q: got %d games, %v", text, len(games), faults)
		}
	}
}

func TestRealFiles(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	// The plies are as pgn-extract counts them.
	for name, want := range map[string][2]int{
		"pgn/anastasian-lewis.pgn":           {1, 84},
		"pgn/chessbase-empty-line.pgn":       {1, 134},
		"pgn/cutechess-fischerrandom.pgn":    {4, 396},
		"pgn/kasparov-deep-blue-1997.pgn":    {6, 519},
		"pgn/molinari-bordais-1979.pgn":      {1, 10},
		"pgn/nepomniachtchi-liren-game1.pgn": {1, 97},
		"pgn/stockfish-learning.pgn":         {1, 154},
		"pgn/uci-moves.pgn":                  {1, 113},
		"pgn/utf8-bom.pgn":                   {2, 0},
		"books/eight-moves.pgn":              {1000, 16000},
	} {
		text, err := os.ReadFile(filepath.Join(data, name))
		if err != nil {
			t.Fatal(err)
		}
		games, faults := readAll(string(text))
		got := [2]int{len(games), 0}
		for _, game := range games {
			got[1] += len(game.Moves) + len(game.AfterPass)
		}
		if got != want || faults != nil {
			t.Errorf("%s: got %v games and plies, %v; want %v", name, got, faults, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add("[Event \"a \\\"b\\\"\"]\n{c} 1. e4 {d} (1. d4 $1) 1... e5 2. -- Nf6 ; e\n1-0")
	f.Add("1. e4!? += N ({a} $142 1. d4 (1. c4 Ke3 (x)) -- 1-0) () e5 *")
	f.Add("[Variant \"mobius\"]\n1. d79 b45 3/4-1/4")
	f.Add("[FEN \"7k/P7/8/8/8/8/8/K7 b - - 3 9\"] Kh7 a8(N) *")
	f.Fuzz(func(t *testing.T, text string) {
		games, faults := readAll(text)
		if split, splitFaults, _ := readSplit(text); summary(split) != summary(games) || len(splitFaults) != len(faults) {
			t.Errorf("split, it reads as %q, %v", summary(split), splitFaults)
		}
		for _, game := range games {
			again, faults := readAll(written(t, game))
			if faults != nil || summary(again) != summary([]*pgn.Game{game}) || again[0].Warnings != nil ||
				strings.Count(written(t, again[0]), "(") != strings.Count(written(t, game), "(") {
				t.Errorf("%q read back as %q, %v", written(t, game), summary(again), faults)
			}
		}
	})
}

func ExampleReader() {
	reader := pgn.NewReader(strings.NewReader("[White \"Réti\"]\n\n1. Nf3 {flexible} d5 (1... Nf6) 2. c4 1-0"), "", setUp)
	game, err := reader.Read()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(game.Tag("White"), game.Moves[0].Comment, game.Result)
	fmt.Println(game.Final().FEN())
	// Output:
	// Réti flexible 1-0
	// rnbqkbnr/ppp1pppp/8/3p4/2P5/5N2/PP1PPPPP/RNBQKB1R b KQkq - 0 2
}
