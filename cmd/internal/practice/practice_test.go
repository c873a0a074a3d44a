package practice

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/habits"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

const (
	forkFEN     = "q3k3/7p/8/3N4/8/8/5PPP/6K1 w - - 0 30"
	twoMatesFEN = "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAClearAnswerMakesAPuzzle(t *testing.T) {
	start, err := variants.SetUp("", "")
	check(t, err)
	puzzles, err := Make(t.Context(), game.NewEngine(), []habits.Slip{
		{FEN: twoMatesFEN, Best: "Ra8#", Played: "Kf1"},
		{FEN: start.FEN(), Best: "e4", Played: "g4"},
		{FEN: forkFEN, Best: "Nf6+", Played: "h3"},
		{Variant: "chess", FEN: forkFEN, Best: "Nc7+", Played: "h3", Game: `Ann "A;" - M` + "\U0010fffcller", Move: "30. h3??", Last: []string{"a7", "a8"}},
	}, search.Limits{Nodes: 1000})
	check(t, err)
	if len(puzzles) != 1 || puzzles[0].Answers[0] != "Nc7+" || puzzles[0].Theme != "fork" {
		t.Fatalf("got %+v", puzzles)
	}

	var text strings.Builder
	w := NewWriter(&text)
	check(t, w.Write(append(puzzles, puzzles...)))
	deck, err := Read(strings.NewReader(text.String()), "")
	check(t, err)
	if w.Count() != 1 || !reflect.DeepEqual(deck, Deal(puzzles)) {
		t.Errorf("wrote %s and read %+v, want %+v", &text, deck, puzzles)
	}
}

func TestJudge(t *testing.T) {
	fork := Puzzle{FEN: forkFEN, Answers: []string{"Nc7+"}, Played: "h3"}
	mate := Puzzle{FEN: twoMatesFEN, Answers: []string{"Ra8#"}, Mate: 1}
	engine := game.NewEngine()
	for _, c := range []struct {
		puzzle    Puzzle
		try       string
		grade     Grade
		textHolds string
	}{
		{fork, "Nc7", Right, "Nc7+ is right"},
		{fork, "h3", Wrong, "as in the game"},
		{fork, "Kh1", Wrong, "mate in 1 with Qa1#"},
		{mate, "Rb8", Right, "as good as Ra8#"},
		{Puzzle{FEN: "7k/8/6K1/8/8/8/8/1R6 w - - 0 1", Answers: []string{"Rb8#"}, Mate: 1}, "Rb7", Slow, "there is a mate in 1"},
		{Puzzle{FEN: "7k/8/6K1/8/8/8/8/1Q6 w - - 0 1", Answers: []string{"Qb8#"}, Mate: 1}, "Qb3", Wrong, "stalemate"},
	} {
		g, err := c.puzzle.Game()
		check(t, err)
		try, err := position.ParseSAN(g.Position(), c.try)
		check(t, err)
		v, err := c.puzzle.Judge(t.Context(), engine, g.Position(), try)
		check(t, err)
		spoils := v.Grade != Right && strings.Contains(v.Text, c.puzzle.Answers[0])
		if v.Grade != c.grade || !strings.Contains(v.Text, c.textHolds) || v.Line[0] != try || spoils {
			t.Errorf("%s: got %s, %q; want %s, %q", c.try, v.Grade, v.Text, c.grade, c.textHolds)
		}
	}
}

func TestMissedPuzzlesComeBackAndSolvedOnesRest(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	deck := Deal([]Puzzle{{FEN: "missed"}, {FEN: "solved"}, {FEN: "new"}})
	deck[0], deck[1] = deck[0].After(false, now), deck[1].After(true, now)
	want := func(later time.Duration, order string) {
		t.Helper()
		var names []string
		for _, c := range deck.Waiting(now.Add(later)) {
			names = append(names, c.FEN)
		}
		if got := strings.Join(names, " "); got != order {
			t.Errorf("after %v: got %q, want %q", later, got, order)
		}
	}
	want(0, "new missed")
	want(time.Hour, "missed new")
	deck[0] = deck[0].After(true, now)
	deck[0] = deck[0].After(true, now) // before it is due, which proves nothing
	want(time.Hour, "new")
	want(24*time.Hour, "missed new")
	want(7*24*time.Hour, "missed solved new")
}

func TestProgressSurvivesOtherDrillsAndOldCopies(t *testing.T) {
	path, now := filepath.Join(t.TempDir(), "new", "progress.json"), time.Now()
	cards := Deal([]Puzzle{{FEN: forkFEN, Answers: []string{"Nc7+"}}, {FEN: twoMatesFEN, Answers: []string{"Ra8#"}}})
	for _, saved := range []Deck{{cards[0].After(true, now)}, {cards[1].After(false, now)}, cards, {cards[0].After(false, now.Add(-time.Hour))}} {
		_, err := Save(path, saved)
		check(t, err)
	}
	deck, err := Load(path)
	check(t, err)
	if len(deck) != 2 || deck[0].Solved != 1 || deck[1].Missed != 1 {
		t.Errorf("got %+v", deck)
	}
}

const version1 = `{"format":"halftwist-practice","version":1,"cards":[
{"variant":"chess","fen":"` + forkFEN + `","answers":["Nc7+"],"solved":2,"missed":1,"level":2,"seen":"2026-01-01T00:00:00Z","due":"2026-01-04T00:00:00Z"}
]}
`

func TestVersion1ReadsAndWritesBack(t *testing.T) {
	for _, text := range []string{version1, "\ufeff" + strings.ReplaceAll(version1, "\n", "\r\n")} {
		deck, err := Read(strings.NewReader(text), "")
		check(t, err)
		var written strings.Builder
		if check(t, deck.Write(&written)); written.String() != version1 {
			t.Errorf("got %s", &written)
		}
	}
}

func TestABadFileIsNamedAndLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		version1[:90]: "f:2: the progress is damaged",
		strings.Replace(version1, `"version":1,"cards":[`, `"version":2,"cards":[7,`, 1): "version 2",
		strings.Replace(version1, `"level":2`, `"level":"2"`, 1):                         "f:2: the progress is damaged: unexpected string",
		strings.Replace(version1, "Nc7+", "Nc8", 1):                                      `card 1: the answer "Nc8" cannot be played`,
		strings.Replace(version1, `"solved"`, `"last":["z9"],"solved"`, 1):               "no square",
		`{"format":"halftwist-practice","version":1}`:                                    "lacks its version or its cards",
		`{"format":"halftwist-habits"}`:                                                  "no file of progress",
		"[Event \"?\"]\n1. e4 *":                                                         "games, not puzzles",
		"\n" + forkFEN + " am h3;":                                                       "f:2: a puzzle needs a best move",
		"# nothing":                                                                      "no puzzles",
	} {
		if _, err := Read(strings.NewReader(text), "f"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
		path := filepath.Join(t.TempDir(), "progress")
		check(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := Save(path, nil)
		if left, _ := os.ReadFile(path); err == nil || string(left) != text {
			t.Errorf("saving over %s gave %v, and left %s", text, err, left)
		}
	}
}

func TestEveryBoardHasStarters(t *testing.T) {
	for _, name := range variants.Names() {
		puzzles, err := Starters(name)
		check(t, err)
		if len(Deck{}.Merge(Deal(puzzles))) < 10 {
			t.Errorf("%s has %d starters", name, len(puzzles))
		}
		for _, p := range puzzles {
			g, err := p.Game()
			check(t, err)
			pos := g.Position()
			hints := p.Hints(pos)
			if g.Variant() != name || p.Theme == "" || hints[1].Square != pos.Rules().SquareName(p.Solution(pos)[0].From()) {
				t.Errorf("%s: %+v has the hints %v", name, p, hints)
			}
		}
	}
}
