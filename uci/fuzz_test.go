package uci_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"halftwist/uci"
)

// costly matches the commands that may rightly take minutes or gigabytes, or
// that open whatever file they name.
var costly = regexp.MustCompile(`(?i)perft|bench|genfens|hash|threads|file|path`)

func FuzzServe(f *testing.F) {
	for _, seed := range []string{
		"uci\nisready\nucinewgame\nposition startpos moves e2e4 0000 g1f3\ngo depth 2 searchmoves e7e5\nd\neval",
		"position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 99 80 moves O-O e8c8\ngo wtime -1 btime 1e9 movestogo 0",
		chess960On + "\nposition fen 1r2k1r1/8/8/8/8/8/8/RK5R w HAgb - 0 1 moves b1a1\ngo ponder nodes 9\nponderhit",
		mobiusOn + "\nposition startpos moves a1d′79\nsetoption name MultiPV value 500\ngo infinite\nstop\nd",
		"setoption name UCI_ShowWDL value true\nsetoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 500\ngo mate 1",
		"setoption name Level value Easy\nposition fen k7/2Q5/8/8/8/8/8/K7 b\ngo movetime NaN",
		"\xff\x00 go go go\r\nsetoption name value value\nposition moves moves",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if costly.MatchString(strings.ToLower(input)) {
			t.Skip()
		}
		var out strings.Builder
		commands := "setoption name Hash value 1\n" + input + "\nquit\n"
		if err := uci.Serve(strings.NewReader(commands), &out, uci.Config{}); err != nil {
			t.Fatal(err)
		}
		seen := transcript(strings.Split(out.String(), "\n"))
		want := countSearches(commands)
		if len(seen.starting("bestmove")) != want || !utf8.ValidString(out.String()) {
			t.Fatalf("want %d answers in UTF-8:\n%v", want, seen)
		}
	})
}

// countSearches counts the lines before "quit" whose first known word is "go".
func countSearches(commands string) (count int) {
	for line := range strings.Lines(commands) {
		words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
		for _, word := range words {
			if words[0][0] == '#' || !uci.IsCommand(word) {
				continue
			}
			switch strings.ToLower(word) {
			case "quit":
				return count
			case "go":
				count++
			}
			break
		}
	}
	return count
}
