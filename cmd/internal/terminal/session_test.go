package terminal

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// transcript plays lines separated by semicolons, against Easy unless told otherwise.
func transcript(t testing.TB, options Options, lines string) string {
	t.Helper()
	if options.Opponent.Level == 0 {
		options.Opponent.Level = search.Easy
	}
	options.Opponent.Nodes = 2000
	var out strings.Builder
	if err := Run(t.Context(), strings.NewReader(strings.ReplaceAll(lines, ";", "\n")), &out, options); err != nil {
		t.Fatalf("%v after:\n%s", err, &out)
	}
	return out.String()
}

func expectInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func TestConversations(t *testing.T) {
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K2R w KQ - 0 1"
	for name, c := range map[string]struct {
		options Options
		lines   string
		want    []string
	}{
		"the engine takes Black": {Options{}, "E2E4",
			[]string{"I play Black at level Easy", "1. White to move> ", "Your move: E2-E4 (e4)", "My move: ", "2. White to move> "}},
		"the engine takes White": {Options{Side: position.Black}, "",
			[]string{"h  g  f  e", "I play White", "My move: ", "1. Black to move> "}},
		"a refusal changes nothing": {Options{FEN: "4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1"}, "e2-c3;hepl;undo 3;moves",
			[]string{"ILLEGAL MOVE: that leaves your king in check", `"hepl" is neither`, "by itself", "No moves yet", "4N3/4K3 w"}},
		"the player mates": {Options{FEN: backRank}, "Ra8;Kd1;hint;undo;e1g1",
			[]string{"(Ra8#) MT", "White wins by checkmate. (1-0)", "CONGRATULATIONS", "game is over", "game is over", "taken back", "E1-G1 (O-O)"}},
		"the engine mates": {Options{FEN: backRank, Side: position.Black}, "",
			[]string{"My move: A1-A8 (Ra8#) MT", "White wins by checkmate. (1-0)\nGame over"}},
		"check and promotion": {Options{FEN: "7k/P7/8/8/8/8/8/K7 w - - 0 1"}, "a7a8;undo;a7a8n",
			[]string{"(a8=Q+) CH", "(a8=N)", "insufficient material"}},
		"a remark": {Options{FEN: "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/P2P4/1PP2PPP/RNBQKBNR b KQkq - 0 3", Side: position.Black}, "Ng4",
			[]string{"About Ng4: that leaves your knight on g4 undefended", "My move: D1-G4"}},
		"undo": {Options{}, "undo;e4;resign;undo;undo;moves",
			[]string{"no move of yours", "Black wins by resignation", "withdrawn", "2. White to move", "taken back", startFEN}},
		"undo after new": {Options{}, "d4;new black Möbius;new chess;new shogi;undo;undo;moves",
			[]string{"a′", "You play Black", "shogi", "game before"}},
		"hint, level, flip, swap, timer": {Options{FEN: backRank}, "hint;LEVEL hard;level silly;level;flip;timer;swap",
			[]string{"Try A1-A8", "now play at level Hard", "unknown level", "at level Hard", "h  g  f", "[you 0:", "I play White", "MT"}},
		"setup": {Options{}, "setup;clear;done;Ke1 Rh1, ke8;qd8 Xa1;Qa9;Pa2 -a2 done;moves",
			[]string{"king", `"Xa1": give a piece`, "from a1 to h8", "FEN: 4k3/8/8/8/8/8/8/4K2R w K - 0 1"}},
		"setup cancelled": {Options{}, "setup;clear black;help;cancel;setup 8/8;moves",
			[]string{"Setup, Black to move> ", "erase a square", startFEN}},
		"setup on the strip": {Options{Variant: "mobius"}, "setup;clear Kc10 Rc′50 ka10;done;c50d50",
			[]string{"(Rd50#) MT", "CONGRATULATIONS"}},
		"stalemate on the strip": {Options{Variant: "mobius"}, "setup;clear Kb8 Qb20 ka10 done;Qb12",
			[]string{"(3/4-1/4)", "CONGRATULATIONS"}},
		"BORIS's own words": {Options{}, "E2_E4;RESET;moves;setup;clear reset 0d1 0 b1 - c1, Q d4 done;moves",
			[]string{"Your move: E2-E4", startFEN, "/3Q4/8/PPPPPPPP/R3KBNR"}},
		"a word with a number is no move": {Options{}, "depth 5;go 100;elo1500;100;e2 e5;movetime 100;movetime soon;elo 1500;level",
			[]string{`"depth" is neither`, `"go" is neither`, `"elo1500" is neither`, `"100" is neither`, "ILLEGAL MOVE", "for 100ms a move",
				"in milliseconds", "now play at rating 1500", "at rating 1500"}},
		"a position placed by hand is no FEN": {Options{}, "setup;-e1 done",
			[]string{"that position cannot be played: White needs one king"}},
		"legal and eval": {Options{FEN: backRank}, "legal;legal H1;legal a2;legal x;eval",
			[]string{"rook on a1: Ra2 Ra3", "king on e1: Kd1", "O-O O-O-O\n", "rook on h1:", "rook on h1: Rf1 Rg1 Rh2", "no legal move from a2",
				"by itself", "White mates in 1.\nBest play: 1. Ra8#"}},
		"the strip's own help": {Options{Variant: "mobius"}, "help;rules;eval;setup;clear Kc10 Rd5 ka30 done;legal d5",
			[]string{"mirrored column", "there is no castling", "pawns for White", "Rd8 Rd9 Rd10"}},
		"draw offers": {Options{}, "draw;setup 4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1;draw;draw;undo",
			[]string{"play on", "I accept.\nDraw by agreement", "game is over", "withdrawn"}},
		"input from Windows": {Options{}, "\ufeffe4\r;\r;help\r",
			[]string{"Your move: E2-E4", "load FILE"}},
	} {
		t.Run(name, func(t *testing.T) {
			text := transcript(t, c.options, c.lines)
			expectInOrder(t, text, c.want...)
			if strings.Contains(text, "\x1b") {
				t.Errorf("piped output has an escape sequence:\n%q", text)
			}
		})
	}
}

func TestEveryVariantHasAGuideWhoseExamplesAreLegal(t *testing.T) {
	for _, variant := range game.Variants() {
		guide := guideTo(variant)
		if guide.typing == "" || guide.rules == "" {
			t.Errorf("%s has the guide %+v", variant, guide)
		}
		for side, examples := range guide.examples {
			for move := range strings.SplitSeq(examples, " or ") {
				expectInOrder(t, transcript(t, Options{Variant: variant, Side: position.Color(side)}, move), "Your move: ")
			}
		}
	}
	if help := transcript(t, Options{Variant: "mobius"}, "help"); strings.Contains(help, "castle") || strings.Contains(help, "name a") {
		t.Errorf("the strip's help speaks of chess:\n%s", help)
	}
}

// Time in the bubble passes only while the player sleeps.
func TestClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, typist := io.Pipe()
		go func() {
			for _, step := range []struct {
				seconds int
				line    string
			}{{10, "e4"}, {20, "swap"}, {62, "resign"}, {0, "undo"}, {0, "clock 0.5"}, {31, "a6"}, {0, "moves"}, {0, "new"}} {
				time.Sleep(time.Duration(step.seconds) * time.Second)
				_, _ = io.WriteString(typist, step.line+"\n")
			}
			_ = typist.Close()
		}()
		var out strings.Builder
		options := Options{Opponent: game.Opponent{Level: search.Easy}, Clock: game.TimeControl{Base: time.Minute, Increment: 2 * time.Second}}
		if err := Run(t.Context(), keys, &out, options); err != nil {
			t.Fatal(err)
		}
		expectInOrder(t, out.String(), "[you 1:00, me 1:00 left]", "[you 0:52, me 1:02 left]", "[you 1:02, me 0:34 left]",
			"White wins on time", "clocks are off", "2. Black to move> ", "[you 0:30, me 0:30 left]> a6", "White wins on time",
			" b ", "[you 0:30, me 0:30 left]")
	})
}

func TestSeedRepeatsAGame(t *testing.T) {
	play := func(seed uint64) string {
		text := transcript(t, Options{Opponent: game.Opponent{Seed: seed}}, "swap;swap;swap;swap;moves")
		return text[strings.LastIndex(text, "FEN"):]
	}
	if first, again, other := play(1), play(1), play(2); first != again || first == other {
		t.Errorf("seed 1 reaches %s and %s, seed 2 %s", first, again, other)
	}
}

func TestSaveAndLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	saving := transcript(t, Options{Variant: "mobius", Side: position.Black}, `save my game.pgn;b45;save "my game.pgn";moves`)
	fen := regexp.MustCompile("FEN: .*").FindString(saving)
	expectInOrder(t, saving, "Saved to my game.pgn", "Saved to my game.pgn", "FEN: ")
	expectInOrder(t, transcript(t, Options{}, "save my game.pgn;load my game.pgn;moves;save! my game.pgn"),
		"my game.pgn exists", "You play Black", fen, "Saved")

	if err := os.WriteFile("two.pgn", []byte("1. e4 *\n\n1. d4 d5\n2. Ke3 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	expectInOrder(t, transcript(t, Options{}, "load;save;load none.pgn;load .;save .;save no/such.pgn;load two.pgn;load two.pgn 2;moves;load two.pgn 1"),
		"Name the file", "Name the file", "cannot load none.pgn", "folder", "folder", "cannot save "+filepath.Join("no", "such.pgn"),
		"several games", "two.pgn: line 4", startFEN, "You play Black")
	if files, err := os.ReadDir("."); err != nil || len(files) != 2 {
		t.Errorf("the folder holds %v, %v", files, err)
	}
}

func TestOnlyAWinAtTheBoardIsCongratulated(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("won.pgn", []byte("[Black \"halftwist (Max)\"]\n\n1. e4 1-0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	text := transcript(t, Options{}, "load won.pgn;setup k7/8/8/2Q5/8/8/8/K7 w - - 0 1;Qb6")
	expectInOrder(t, text, "The game ended 1-0", "Draw by stalemate")
	if strings.Contains(text, "CONGRATULATIONS") {
		t.Error(text)
	}
}

func TestInterruptEndsTheWaitForInput(t *testing.T) {
	keys, typist := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(typist, "board\n")
		interrupt()
	}()
	if err := Run(ctx, keys, io.Discard, Options{}); err != nil {
		t.Error(err)
	}
	if err := typist.Close(); err != nil {
		t.Error(err)
	}
}

func FuzzSession(f *testing.F) {
	f.Add("e4;undo;flip;new mobius black;B43-B45;moves;resign")
	f.Add("setup;clear Ke1 ke8 -a1 Pa7 black;done;Kd7;\x1b[2J;quit")
	f.Fuzz(func(t *testing.T, lines string) {
		if lower := strings.ToLower(lines); len(lines) > 200 || strings.Contains(lower, "save") || strings.Contains(lower, "load") {
			t.Skip("too long to be quick, or would touch files")
		}
		if text := transcript(t, Options{}, lines); strings.Contains(text, "\x1b") {
			t.Errorf("input reached the terminal as a command:\n%q", text)
		}
	})
}
