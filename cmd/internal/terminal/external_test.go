package terminal

import (
	"os"
	"strings"
	"testing"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/internal/fakeengine"
)

func TestMain(m *testing.M) {
	fakeengine.Main()
	m.Run()
}

func fake(t *testing.T, settings string) *external.Program {
	t.Helper()
	program, err := external.Open(external.Config{Command: `"` + os.Args[0] + `" ` + fakeengine.Argument + " " + settings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program
}

func TestAnOutsideEnginePlaysAndAdvises(t *testing.T) {
	text := transcript(t, Options{Program: fake(t, "move=c7c5 score=cp_35")}, "e4;hint;eval;analyse;level;new mobius;b3b5;level easy;engine")
	expectInOrder(t, text, "I am Fake, and play Black", "My move: C7-C5", "Sicilian Defense", "Try ", "+0.35 pawns", "Fake at depth 1", "+0.35  2. ",
		"I am Fake.", "a′", "My move: ", "halftwist takes over, at level Easy", "I am Fake")
}

func TestAFaultCostsNeitherTheGameNorTime(t *testing.T) {
	for fault, want := range map[string]string{"crash": "Fake has crashed", "illegal": "Fake played the illegal move", "flood": "Fake has flooded"} {
		options := Options{Program: fake(t, "move=e7e5 ply=2 fault="+fault)}
		options.Clock, _ = game.ParseTimeControl("5+0")
		text := transcript(t, options, "e4;hint;Nf3;Nc6;;moves;undo;Nc3;level easy;moves")
		expectInOrder(t, text, "E7-E5", "ENGINE FAULT: "+want, "Your move: G1-F3", want, "started again", want, "The game is kept", "My move is due",
			"still my move", want, "1. e4 e5 2. Nf3\n", "taken back", "halftwist takes over", "My move: ", "3. White to move")
	}
}

func TestAnalysisShowsItsLines(t *testing.T) {
	text := transcript(t, Options{FEN: "6k1/5ppp/8/8/8/8/8/R3K2R w KQ - 0 1"}, "analyse 0;analyze 2")
	expectInOrder(t, text, "from 1 to 9", "halftwist at depth", "     #1  1. Ra8#\n", "  1. ")
}

func TestTheOpeningIsNamedWhenItChanges(t *testing.T) {
	text := transcript(t, Options{Program: fake(t, "move=c7c5")}, "e4;board;moves")
	if got := strings.Count(text, "B20 Sicilian Defense"); got != 2 {
		t.Errorf("it is named %d times, and not after the move and by moves:\n%s", got, text)
	}
	expectInOrder(t, transcript(t, Options{Variant: "mobius"}, ""), "book's line is 1. ")
}
