package position_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func ExampleGame() {
	start, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
	game := position.NewGame(start)
	for _, text := range []string{"f3", "e7e5", "G4", "Qh4"} {
		if _, err := game.PlayText(text); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(game.SAN(), game.Outcome().Result())
	fmt.Println(game.Outcome().Describe(game.Position().Rules()))
	// Output:
	// [f3 e5 g4 Qh4#] 0-1
	// Black wins by checkmate
}

func played(t *testing.T, start, moves string) *position.Game {
	t.Helper()
	game := position.NewGame(board(t, start))
	for text := range strings.FieldsSeq(moves) {
		if _, err := game.PlayText(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return game
}

func TestEndings(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	for _, c := range []struct{ start, moves, result, words string }{
		{startFEN, shuffle, "*", "The game is in progress"},
		{startFEN, shuffle + shuffle, "1/2-1/2", "Draw by threefold repetition"},
		{startFEN, shuffle + shuffle + "e4", "*", "The game is in progress"},
		{"7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "Qg6", "1/2-1/2", "Draw by stalemate"},
		{"6k1/5ppp/8/8/8/8/8/1R2K3 w - - 99 90", "Rb7", "1/2-1/2", "Draw by the 50-move rule"},
		{"6k1/5ppp/8/8/8/8/8/1R2K3 w - - 99 90", "Rb8", "1-0", "White wins by checkmate"},
		{"7k/8/8/8/8/8/r7/KB6 w - - 0 1", "Kxa2", "1/2-1/2", "Draw by insufficient material"},
		{"Kb8 Qc20 ka10", "Qc11", "3/4-1/4", "White gives stalemate and scores 3/4"},
	} {
		game := played(t, c.start, c.moves)
		if result, words := game.Outcome().Result(), game.Outcome().Describe(game.Position().Rules()); result != c.result || words != c.words {
			t.Errorf("%s, %s: %s, %q; want %s, %q", c.start, c.moves, result, words, c.result, c.words)
		}
	}
}

func TestDeclaredEndings(t *testing.T) {
	game := played(t, "7k/8/8/8/8/8/R7/K7 w - - 0 1", "Rb2")
	for words, outcome := range map[string]position.Outcome{
		"Black wins by resignation":                     position.Scored(position.White, position.Loss, position.Resignation),
		"White wins on time":                            position.OutOfTime(game.Position(), position.Black),
		"Draw by timeout against insufficient material": position.OutOfTime(game.Position(), position.White),
	} {
		ended := game.Clone()
		ended.End(outcome)
		ended.End(position.Scored(position.Black, position.Loss, position.Resignation))
		if _, err := ended.PlayText("Kg8"); err == nil || ended.Outcome().Describe(ended.Position().Rules()) != words {
			t.Errorf("%q with a further move giving %v; want %q and an error", ended.Outcome().Describe(ended.Position().Rules()), err, words)
		}
		if ended.Undo(); ended.Outcome().Over() {
			t.Errorf("Undo leaves %q standing", words)
		}
	}
}

func TestUndoReturnsToTheStartAndSparesClones(t *testing.T) {
	game := played(t, startFEN, "e4 d5 exd5 Qxd5")
	clone, undone := game.Clone(), 0
	for game.Undo() {
		undone++
	}
	if undone != 4 || game.Position().FEN() != startFEN || game.StartFEN() != startFEN {
		t.Errorf("%d moves undone, to %s", undone, game.Position().FEN())
	}
	if want := []string{"e4", "d5", "exd5", "Qxd5"}; !slices.Equal(clone.SAN(), want) {
		t.Errorf("the clone holds %v, want %v", clone.SAN(), want)
	}
	if err := game.Play(clone.Moves()[3]); err == nil || game.Len() != 0 {
		t.Errorf("a move of another position gives %v", err)
	}
}
