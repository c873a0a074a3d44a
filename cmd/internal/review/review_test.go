package review_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/game/gametest"
	"halftwist/cmd/internal/review"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

func reader(text string) *pgn.Reader {
	return pgn.NewReader(strings.NewReader(text), "", variants.SetUp)
}

// reviewAll reviews with the engine that ships.
func reviewAll(t testing.TB, text string, nodes uint64, threads int) (games []review.Reviewed, written string) {
	t.Helper()
	reviewer := review.New(game.EngineConfig{}, search.Limits{Nodes: nodes}, threads)
	defer reviewer.Close()
	return reviewWith(t, reviewer, text)
}

// byMaterial reviews games of one variant with an engine whose opinions will not change.
func byMaterial(t testing.TB, text string, nodes uint64) (games []review.Reviewed, written string) {
	t.Helper()
	first, err := reader(text).Read()
	if err != nil {
		t.Fatal(err)
	}
	engine := gametest.MaterialEngine(first.Start.Rules())
	defer engine.Close()
	borrow := func(_ context.Context, use func(*game.Engine) error) error { return use(engine) }
	return reviewWith(t, review.Reviewer{Limits: search.Limits{Nodes: nodes}, Borrow: borrow, Engines: 1}, text)
}

func reviewWith(t testing.TB, reviewer review.Reviewer, text string) (games []review.Reviewed, written string) {
	t.Helper()
	var out strings.Builder
	for done := range reviewer.File(t.Context(), reader(text), func() {}) {
		if done.Err != nil {
			t.Fatal(done.Err)
		}
		if err := (pgn.Format{AsRead: true}).Write(&out, done.Game); err != nil {
			t.Fatal(err)
		}
		games = append(games, done)
	}
	return games, out.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestBadMovesAreNamed(t *testing.T) {
	const hangingQueen = `[Variant "mobius"] [FEN "%s w - - 0 1"] 1. Qa30 Rxa30 *`
	strip := slices.Repeat([]string{"4"}, 80)
	for row, pieces := range map[int]string{60: "1k2", 35: "r3", 20: "1K2", 10: "Q3"} {
		strip[80-row] = pieces
	}
	for text, want := range map[string]string{
		"1. f3 e5 2. g4 Qh4# 0-1":                               "2. g4?? {[%eval #-1] Blunder (halftwist): that lets Black mate in 1 with Qh4#.} ({Better (halftwist):} 2. ",
		"1. f3 e5 2. g4 Qh4 *":                                  "2... Qh4# {[%eval #0]}",
		"1. f3 e5 2. g4 a6 *":                                   "Black had mate in 1 with Qh4#.} ({Better (halftwist):} 2... Qh4# {[%eval #-1]})",
		"1. f3 e5 2. g4! Qh4# 0-1":                              "2. g4! {[%eval #-1] Second opinion (halftwist): that lets",
		"1. e4 e5 2. d3 Nf6 3. a3 Ng4 *":                        "that leaves Black's knight on g4 undefended",
		`[FEN "k7/8/8/8/8/8/8/KQ6 w - - 0 1"] 1. Qb6 1/2-1/2`:   "1. Qb6?? {[%eval 0.00]",
		`[FEN "k7/8/8/8/8/8/8/K1Q5 w - - 99 1"] 1. Kb1 1/2-1/2`: "1. Kb1 {[%eval 0.00]}",
		fmt.Sprintf(hangingQueen, strings.Join(strip, "/")):     "1. Qa30??",
	} {
		if _, got := byMaterial(t, text, 3000); !strings.Contains(oneLine(got), want) {
			t.Errorf("%s is missing from\n%s", want, got)
		}
	}
}

func TestTheReport(t *testing.T) {
	games, _ := byMaterial(t, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", 3000)
	report := games[0].Report
	white, black := report.Players[position.White], report.Players[position.Black]
	if white.Moves != 4 || white.Accuracy < 85 || black.Accuracy > 60 || black.Blunders != 1 ||
		len(report.TurningPoints) != 1 || report.TurningPoints[0].Move != "3... Nf6??" || report.TurningPoints[0].After != "#1" {
		t.Errorf("%+v", report)
	}
}

func TestASecondReviewReplacesOnlyItsOwnFindings(t *testing.T) {
	const stale = `1. e4?? $14 {Mine. [%eval 9.00] [%clk 0:01:00] Blunder (halftwist): d4 was stronger. Also mine.}
		({Better (halftwist):} 1. d4 d5 {[%eval 1.00]}) ({Better (halftwist):} 1. c4 {my note} c5 {[%eval 1.00]})
		1... e5? {Second opinion (halftwist): c5 was stronger.} *`
	games, text := byMaterial(t, stale, 3000)
	root := games[0].Game.Tree()
	line := root.MainLine()
	if !slices.Equal(line[0].Marks, []pgn.Mark{14}) || !slices.Equal(line[1].Marks, []pgn.Mark{pgn.Mistake}) ||
		line[0].Comment != "Mine. [%eval 9.00] [%clk 0:01:00] Also mine." ||
		len(root.Children) != 2 || root.Children[1].Comment != "my note" || strings.Contains(text, "stronger") {
		t.Error(text)
	}
}

// randomGames returns games of random moves, with passes, marks, comments and variations.
func randomGames(t testing.TB, variant string, games, plies int) string {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 6))
	v, err := variants.Lookup(variant)
	if err != nil {
		t.Fatal(err)
	}
	var grow func(pos position.Position, node *pgn.Node, plies int)
	grow = func(pos position.Position, node *pgn.Node, plies int) {
		legal := position.LegalMoves(pos)
		for ; plies > 0 && len(legal) > 0; plies = random.IntN(plies) * (random.IntN(4) / 3) {
			child := node.Add(legal[random.IntN(len(legal))])
			switch random.IntN(12) {
			case 0:
				child.Marks = []pgn.Mark{pgn.Mark(1 + random.IntN(20))}
			case 1, 2:
				child.Comment = "A note. [%clk 0:00:10]"
			case 3:
				if !pos.State().InCheck {
					child.Move = position.NoMove
				}
			}
			child.Play(pos)
			grow(pos, child, plies-1)
			child.Unplay(pos)
			plies = min(plies, 6)
		}
	}
	var text strings.Builder
	for range games {
		game, root := &pgn.Game{Start: v.RandomStart(random)}, new(pgn.Node)
		grow(game.Start, root, plies)
		game.SetTree(root)
		if err := pgn.Write(&text, game); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

// holds reports whether a tree has all of an older one, in its place.
func holds(now, old *pgn.Node) bool {
	kept := now.Move == old.Move && now.Before == old.Before && strings.HasPrefix(now.Comment, old.Comment) &&
		len(now.Marks) >= len(old.Marks) && slices.Equal(now.Marks[len(now.Marks)-len(old.Marks):], old.Marks)
	return kept && len(now.Children) >= len(old.Children) && slices.EqualFunc(now.Children[:len(old.Children)], old.Children, holds)
}

func wantNothingLost(t *testing.T, text string, nodes uint64) (reviewed string) {
	t.Helper()
	games, reviewed := reviewAll(t, text, nodes, 1)
	before, after := reader(text), reader(reviewed)
	for range games {
		old, _ := before.Read()
		// The writer has one way to set out nested variations.
		var plain strings.Builder
		if err := (pgn.Format{AsRead: true}).Write(&plain, old); err != nil {
			t.Fatal(err)
		}
		old, _ = reader(plain.String()).Read()
		now, err := after.Read()
		if err != nil || !holds(now.Tree(), old.Tree()) || now.Result != old.Result ||
			slices.ContainsFunc(old.Tags, func(tag pgn.Tag) bool { return !slices.Contains(now.Tags, tag) }) {
			t.Fatalf("the game at line %d is not whole (%v) in\n%s", old.Line, err, reviewed)
		}
		for _, node := range now.Tree().MainLine() {
			if strings.Count(node.Comment, "[%eval ") != 1 {
				t.Fatalf("the game at line %d has the comment %q", old.Line, node.Comment)
			}
		}
	}
	return reviewed
}

func TestRandomTreesLoseNothingAndGainNothingTwice(t *testing.T) {
	for _, variant := range variants.Names() {
		once := wantNothingLost(t, randomGames(t, variant, 4, 30), 100)
		if _, twice := reviewAll(t, once, 100, 3); twice != once {
			t.Errorf("reviewed once:\n%s\nand again, on three threads:\n%s", once, twice)
		}
	}
}

func TestRealFilesLoseNothing(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	for _, pattern := range []string{"faults/*.pgn", "pgn/[acnu]*.pgn", "pgn/kras*.pgn"} {
		files, _ := filepath.Glob(filepath.Join(data, pattern))
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(string(text), "(halftwist)") {
				continue // a review's own lines are replaced
			}
			wantNothingLost(t, strings.ReplaceAll(string(text), "\x06 ", ""), 1)
		}
	}
}

func TestAnInterruptionKeepsTheFinishedGames(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var finished int
	for done := range review.New(game.EngineConfig{}, search.Limits{Nodes: 100}, 2).File(ctx, reader(strings.Repeat("1. e4 e5 *\n", 100)), func() {}) {
		if interrupt(); done.Err == nil {
			finished++
		} else if done.Game.Moves[0].Comment != "" {
			t.Errorf("an unfinished game has the comment %q", done.Game.Moves[0].Comment)
		}
	}
	if finished == 0 || finished == 100 {
		t.Errorf("%d games were finished", finished)
	}
}

func TestChancesFromAnyProgramsEvaluation(t *testing.T) {
	v, _ := variants.Lookup("chess")
	params := v.Setup().Params
	for comment, want := range map[string]float64{
		"[%eval 0.00]": 0, "a [%eval #3,20]": 1, "[%eval #-1]": -1, "[%eval #0]": -1, "[%eval -1e99]": -1,
		"[%eval 2.5,18]": review.Chances(params.FromCentipawns(250)),
	} {
		if got, ok := review.ReadChances(comment, v.Start(), &params); !ok || math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: %v, want %v", comment, got, want)
		}
	}
	for _, comment := range []string{"", "[%eval NaN]", "[%eval #]", "[%clk 1.0]"} {
		if _, ok := review.ReadChances(comment, v.Start(), &params); ok {
			t.Errorf("%q has an evaluation", comment)
		}
	}
}
