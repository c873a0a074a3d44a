package rate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"halftwist/cmd/internal/rate"
)

// pgnOf writes games given as "White,Black,Result".
func pgnOf(games ...string) (text string) {
	for _, game := range games {
		parts := strings.Split(game, ",")
		text += fmt.Sprintf("[White %q]\n[Black %q]\n[Result %q]\n\n%[3]s\n\n", parts[0], parts[1], parts[2])
	}
	return text
}

func report(text string, options rate.Options) (string, error) {
	var games rate.Games
	notes, err := games.Read(strings.NewReader(text), "g.pgn")
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = games.Report(&out, options)
	return out.String() + strings.Join(notes, "\n"), err
}

func Example() {
	var games rate.Games
	text := pgnOf("new,old,1-0", "old,new,1/4-3/4", "new,old,1/2-1/2", "old,new,1/2-1/2", "old,toy,1-0", "toy,new,0-1")
	if _, err := games.Read(strings.NewReader(text), "games.pgn"); err == nil {
		_ = games.Report(os.Stdout, rate.Options{Anchors: []string{"old=2000"}})
	}
	// Output:
	// Rank  Name      Elo     +/-  Games  Points  Score
	// 1     new    2127.1   282.6  5      3.75    75.0%
	// 2     old    2000.0  anchor  5      2.25    45.0%
	// 3     toy   <1776.2   548.9  2      0       0.0%
	//
	//    Head to head  1       2       3
	// 1  new           .       2.75/4  1/1
	// 2  old           1.25/4  .       1/1
	// 3  toy           0/1     0/1     .
	//
	// A rating marked > (at least), < (at most) or ~ rests on games that all went one way.
	// Games: 6. Error bars are 95%. White's advantage is taken as 0, since these games cannot show it.
}

func TestWhatIsLeftOutOrRefusedIsNamed(t *testing.T) {
	sound := pgnOf("A=1,B,1-0", "B,A=1,1/2-1/2")
	for _, c := range []struct{ text, anchors, want string }{
		{sound + pgnOf("A,B,*", "B,A,*"), "", "g.pgn:13: a game is left out, as it has no result (2 such"},
		{sound + pgnOf("?,B,1-0"), "", "lacks a player's name"},
		{sound + pgnOf("B, B ,1-0"), "", "the same name"},
		{sound + "[White \"A\"]\n[Black\n\n1-0", "", "g.pgn:14: a game is left out"},
		{sound + "[White \"B\"][Black \"A=1\"][Variant \"atomic\"] 1. Qh8 1-0", "", "Games: 3."},
		{sound + pgnOf("Re\u0301ti,C,1-0", "C,Réti,1-0"), "A=1=1500;Réti=9", "2 groups that never met"},
		{sound + "[White \"A=1\"][Black \"B\"][Termination \"Unplayed\"] 1-0", "", "g.pgn:13: a game is left out, as it is marked as unplayed"},
		{sound + "[White \"A=1\"][Black \"B\"][Result \"1-0\"] 1. e4 0-1", "", "as its Result tag says 1-0 and its moves end in 0-1"},
		{pgnOf("A,B,*"), "", "there is no finished PGN game"},
		{"", "", "g.pgn: there are no games"},
		{sound, "a=1500", `the names include ["A=1"]`},
		{sound, "B", "a name and a rating"},
		{sound, "B=NaN", "a name and a rating"},
		{sound, "B=1;A=1=2", "can have only one"},
	} {
		got, err := report(c.text, rate.Options{Anchors: strings.FieldsFunc(c.anchors, func(r rune) bool { return r == ';' })})
		if got += fmt.Sprint(err); !strings.Contains(got, c.want) {
			t.Errorf("want %q in:\n%s", c.want, got)
		}
	}
}

func TestRepeatedGamesDoNotNarrowTheBars(t *testing.T) {
	var distinct string
	for i, move := range strings.Fields("a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4") {
		distinct += fmt.Sprintf("[White \"%c\"][Black \"%c\"] 1. %s {%d} %s\n", "AB"[i%2], "BA"[i%2], move, i, []string{"1-0", "1/2-1/2", "0-1", "0-1", "1-0"}[i%5])
	}
	type figures struct {
		Games   int
		Repeats int `json:"repeated_games"`
		Players []struct{ Elo, Error float64 }
	}
	var got [2]figures
	for i, text := range []string{distinct, strings.Repeat(distinct, 30)} {
		out, err := report(text, rate.Options{JSON: true})
		if err != nil || json.Unmarshal([]byte(out), &got[i]) != nil {
			t.Fatal(err, out)
		}
	}
	if once, many := got[0], got[1]; many.Games != 360 || many.Repeats != 348 || once.Repeats != 0 || once.Players[0] != many.Players[0] {
		t.Errorf("got %+v", got)
	}
}

func TestJSON(t *testing.T) {
	text, err := report(pgnOf("B,A,0-1", "A,B,3/4-1/4"), rate.Options{JSON: true, Anchors: []string{"B=1000"}})
	var got struct {
		Players []struct {
			Name       string
			Elo, Error float64
			Games      int
		}
		Crosstable []map[string]any
	}
	if err != nil || json.Unmarshal([]byte(text), &got) != nil || len(got.Players) != 2 {
		t.Fatal(err, text)
	}
	if a, b := got.Players[0], got.Players[1]; a.Name != "A" || a.Elo < 1300 || a.Error <= 0 || a.Games != 2 || b.Elo != 1000 ||
		fmt.Sprint(got.Crosstable) != "[map[games:2 opponent:B player:A points:1.75]]" {
		t.Error(text)
	}
}

func FuzzRate(f *testing.F) {
	f.Add(pgnOf("A,B,1-0", "B,C,3/4-1/4", "D,E,0-1"), "A=100")
	f.Fuzz(func(t *testing.T, text, anchor string) {
		if _, err := report(text, rate.Options{Anchors: []string{anchor}}); err == nil {
			// JSON refuses a figure that is not finite.
			if _, err := report(text, rate.Options{Anchors: []string{anchor}, JSON: true}); err != nil {
				t.Error(err)
			}
		}
	})
}

// Each game has 80 plies, with a match runner's comments.
func BenchmarkRate100000Games(b *testing.B) {
	var moves string
	for move := range 40 {
		moves += fmt.Sprintf("%d. Nf3 {+0.31/12 0.523s} Nf6 {-0.25/13 0.498s}\n", move+1)
	}
	for _, players := range []int{20, 5000} {
		random, text := rand.New(rand.NewPCG(1, 1)), []byte(nil)
		for range 100_000 {
			text = fmt.Appendf(text, "[Event \"?\"]\n[White \"%d\"]\n[Black \"%d\"]\n\n%s%s\n\n",
				random.IntN(players), random.IntN(players), moves, []string{"1-0", "1/2-1/2", "0-1"}[random.IntN(3)])
		}
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			for b.Loop() {
				var games rate.Games
				if _, err := games.Read(bytes.NewReader(text), ""); err != nil {
					b.Fatal(err)
				}
				if err := games.Report(io.Discard, rate.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
