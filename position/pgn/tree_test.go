package pgn_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
)

// movetext writes a game's moves on one line.
func movetext(t *testing.T, game *pgn.Game) string {
	t.Helper()
	_, moves, _ := strings.Cut(written(t, game), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

func TestNotesComeBack(t *testing.T) {
	for text, want := range map[string]string{
		"1.e4! (1.d4 d5 (1...Nf6 $5 $14 {a}) 2.c4) ({b} 1.c4 --) e5?? $18 *": "1. e4! (1. d4 d5 (1... Nf6!? $14 {a}) 2. c4) ({b} 1. c4 --) 1... e5?? $18 *",
		"1. e4 e5 2. Nf3 += (2. f4 -/+) Nc6 N 3. Bb5!± a6 TN ∞ *":            "1. e4 e5 2. Nf3 $14 (2. f4 $17) 2... Nc6 $146 3. Bb5! $16 a6 $146 $13 *",
		"1. e4 f5 2. Qh5+= (2. Qh5+-) (2. Qh5+!) (2. a3+=) *":                "1. e4 f5 2. Qh5+ $10 (2. Qh5+ $18) (2. Qh5+!) (2. a3 $14) *",
		"1. e4 (1. e4 e5 1-0) ($142 1. d4) ({aside}) () --? ☺ $99999 *":      "1. e4 (1. e4 e5 {1-0}) (1. d4 $142) {(aside)} 1... --? {☺ $99999} *",
		"[Event \"a\"]\n$10 {a { b} 1. e4 1-0 {c} {d}\n{e}\n":                "$10 {a { b} 1. e4 {c} {d} {e} 1-0",
	} {
		games, faults := readAll(text)
		if len(games) != 1 || faults != nil || games[0].Warnings != nil {
			t.Fatalf("%q: got %d games, %v", text, len(games), faults)
		}
		if got := movetext(t, games[0]); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAnUnplayableVariationBecomesAComment(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4\n(1. d4 Ke3! {why} (1... d5) 2. c4) e5 *": "1. e4 (1. d4 {Ke3! why ( 1... d5 ) 2. c4}) 1... e5 *",
		"1. e4\n(1... e5 2. Nf3) c5 *":                   "1. e4 {(e5 2. Nf3)} 1... c5 *",
		"\n(1. d4) 1. e4 *":                              "{( 1. d4 )} 1. e4 *",
	} {
		games, faults := readAll(text)
		if len(games) != 1 || len(games[0].Warnings) != 1 || !strings.HasPrefix(games[0].Warnings[0].Error(), "f.pgn:2: ") {
			t.Fatalf("%q: got %+v, %v", text, games, faults)
		}
		if got := movetext(t, games[0]); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestNesting(t *testing.T) {
	nested := func(depth int) string {
		var text strings.Builder
		text.WriteString("Nf3 ")
		for i := range depth {
			cycle := []string{"Nf3", "Nf6", "Ng1", "Ng8"}
			fmt.Fprintf(&text, "(%s %s ", cycle[i%4], cycle[(i+1)%4])
		}
		return text.String() + strings.Repeat(")", depth)
	}
	games, faults := readAll(nested(10_000))
	if len(games) != 1 || strings.Count(written(t, games[0]), "(") != 10_000 {
		t.Errorf("at the limit: %v", faults)
	}
	if _, faults = readAll(nested(10_001)); len(faults) != 1 || !strings.Contains(faults[0].Error(), "nested more than 10000") {
		t.Errorf("past the limit: %v", faults)
	}
}

func TestChangedMovesOutrankTheTree(t *testing.T) {
	games, _ := readAll("1. e4! (1. d4) e5? (1... c5) 2. Nf3 (2. f4) *")
	others, _ := readAll("1. e4 e6 2. Nf3 *")
	game := games[0]
	game.Moves[0].Comment = "new"
	game.Moves = game.Moves[:2]
	if got, want := movetext(t, game), "1. e4! {new} (1. d4) 1... e5? (1... c5) *"; got != want {
		t.Errorf("cut short: got %q, want %q", got, want)
	}
	game.Moves = others[0].Moves
	if got, want := movetext(t, game), "1. e4! (1. d4) 1... e6 2. Nf3 *"; got != want {
		t.Errorf("changed: got %q, want %q", got, want)
	}
}

func TestTagsAsRead(t *testing.T) {
	kept := []string{"; about\n", `[Event ""]`, `[Result "+/-"]`, `[Variant "fischerandom"]`, `[Setup "1"]`}
	games, _ := readAll(strings.Join(kept, "\n") + "\n\n*")
	var text strings.Builder
	if err := (pgn.Format{AsRead: true}).Write(&text, games[0]); err != nil {
		t.Fatal(err)
	}
	for _, want := range kept {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is lost from\n%s", want, text.String())
		}
	}
}

// grow gives a node random replies, with about so many moves below it.
func grow(random *rand.Rand, pos position.Position, node *pgn.Node, moves int) {
	words := func() string {
		all := []string{"[%clk 0:03:00]", "(1. e4)", "<b>é</b>", "%", ";", "$1", "1-0", `[Event "x"]`, "{", "#", "long-winded"}
		var chosen []string
		for range random.IntN(3) * random.IntN(12) {
			chosen = append(chosen, all[random.IntN(len(all))])
		}
		return strings.Join(chosen, " ")
	}
	node.Comment = words()
	legal := position.LegalMoves(pos)
	for i := 0; len(legal) > 0 && moves > 0 && (i == 0 || random.IntN(4) == 0); i++ {
		child := node.Add(legal[random.IntN(len(legal))])
		if random.IntN(20) == 0 && !pos.State().InCheck {
			child.Move = position.NoMove
		}
		for range random.IntN(3) {
			child.Marks = append(child.Marks, pgn.Mark(random.IntN(1+random.IntN(256))))
		}
		if i > 0 {
			child.Before = words()
			moves /= 3
		}
		child.Play(pos)
		grow(random, pos, child, moves-1)
		child.Unplay(pos)
	}
}

func TestRandomTreesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, variant := range []string{"", "chess960", "mobius"} {
		for range 20 {
			start, _ := setUp(variant, "")
			game, root := &pgn.Game{Start: start}, new(pgn.Node)
			grow(random, start, root, 40)
			game.SetTree(root)
			again, faults := readAll(written(t, game))
			if len(again) != 1 || !reflect.DeepEqual(again[0].Tree(), root) {
				t.Fatalf("%v in\n%s", faults, written(t, game))
			}
		}
	}
}

func ExampleGame_Tree() {
	game, _ := pgn.NewReader(strings.NewReader("[White \"Réti\"] 1. Nf3 d5 *"), "", setUp).Read()
	root := game.Tree()
	root.MainLine()[0].Marks = []pgn.Mark{pgn.Interesting}
	m, _ := position.ParseSAN(game.Start, "e4")
	root.Add(m).Comment = "more usual"
	game.SetTree(root)
	_ = pgn.Write(os.Stdout, game)
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Réti"]
	// [Black "?"]
	// [Result "*"]
	//
	// 1. Nf3!? (1. e4 {more usual}) 1... d5 *
}
