package uci_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"halftwist/uci"
)

func ExampleServe() {
	commands := strings.NewReader("isready\nposition fen 7k/8/8/8/8/8/8/K7 w - - 0 1\ngo perft 2\nquit\n")
	if err := uci.Serve(commands, os.Stdout, uci.Config{}); err != nil {
		panic(err)
	}
	// Output:
	// readyok
	// a1a2: 3
	// a1b1: 3
	// a1b2: 3
	//
	// Nodes searched: 9
}

func script(t *testing.T, config uci.Config, commands ...string) transcript {
	t.Helper()
	var out strings.Builder
	if err := uci.RunScript(commands, &out, config); err != nil {
		t.Fatalf("%v:\n%s", err, &out)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func TestScriptRunsEachCommandToItsEnd(t *testing.T) {
	seen := script(t, uci.Config{}, "go", "depth", "6", "go infinite", "quit", "go depth 1")
	if len(seen.starting("info depth 6 ")) == 0 || len(seen.starting("bestmove")) != 2 {
		t.Error(seen)
	}
	if err := uci.RunScript([]string{"position fen 8", "go"}, io.Discard, uci.Config{}); err == nil {
		t.Error("a refused command is no error")
	}
}

func TestDebugLogAddsToItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a log.txt")
	set := "setoption name Debug Log File value " + path
	script(t, uci.Config{}, set, "isready", set, "setoption name Debug Log File value <empty>", "d")
	script(t, uci.Config{}, set, "go depth 1")
	want := `^>> isready\n<< readyok\n>> setoption .*\n>> setoption .*\n>> go depth 1\n(<< info .*\n)+<< bestmove .*\n$`
	if text, err := os.ReadFile(path); err != nil || !regexp.MustCompile(want).Match(text) {
		t.Errorf("%v:\n%s", err, text)
	}
	if err := uci.RunScript([]string{set + "/in a file"}, io.Discard, uci.Config{}); err == nil {
		t.Error("a log that cannot be written is accepted")
	}
}

func TestBenchReadsAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "positions.fen")
	const kings = "7k/8/8/8/8/8/8/K7 w - - 0 1"
	for text, want := range map[string]string{
		"\ufeff# two\r\n" + kings + "\r\n\r\n" + kings + " moves a1b2 h8h7": "11 nodes",
		kings + "\n" + kings + " moves a1a3":                                "positions.fen:2: illegal move",
		"\n":                                                                "no positions",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if _ = uci.RunScript([]string{"bench 1 1 1 " + path + " perft"}, &out, uci.Config{}); !strings.Contains(out.String(), want) {
			t.Errorf("%q gives %q, want %q", text, &out, want)
		}
	}
}

func TestInspection(t *testing.T) {
	for _, c := range []struct {
		send []string
		want string
	}{
		{lines(backRank+" moves d1d8", "d"), `(?s)   8  \. \. \. R \. \. \. k\n.*Fen: 3R3k/6pp/8/8/8/8/6PP/7K b - - 1 1\nKey: [0-9A-F]{16}\nCheckers: d8$`},
		{lines(mobiusOn, "d"), `\n   2  R Q K R  42  r q k r\n`},
		{lines(backRank+" moves d1d8", "eval"), `^Final evaluation: none \(in check\)$`},
		{lines("position fen 4k3/8/8/8/8/8/PPP5/RQ2K3 b - - 0 1", "eval"), `Final evaluation \+[1-9]\d*\.\d\d \(white side\)$`},
		{lines("go perft 3"), `(?s)e2e4: 600\n.*\n\nNodes searched: 8902\n$`},
		{lines("bench 1 1 3 current perft"), `^8902 nodes \d+ nps$`},
		{lines("bench 1 1 50 default nodes"), `^\d{4,5} nodes \d+ nps$`},
		{lines("compiler"), `\nKernels for chess: (AVX-512( VNNI)?|AVX2|NEON|plain Go)\nKernels for mobius: `},
		// The knight is pinned, and the position without it is illegal as it stands.
		{lines("position fen r3k2r/ppp1n1pp/8/8/8/8/PPP2PPP/1N2R1K1 w kq - 0 1", "eval"),
			`  8 \|   r   \|.*\n    \| *-[1-9]\d*\.\d\d \|(       \|){6}.*\n.*\n  7 .*\n.*\|       \| *-[1-9]\d*\.\d\d \|       \|`},
		{lines(mobiusOn, "eval"), `\n  2 \|   R   \|   Q   \|   K   \|   R   \|\n    \|( *\+[1-9]\d*\.\d\d \|){2}       \|`},
		{lines("bench 1 1 2 default depth"), `^\d+ nodes \d+ nps$`},
	} {
		if seen := script(t, uci.Config{}, c.send...); !regexp.MustCompile(c.want).MatchString(seen.String()) {
			t.Errorf("%q does not match %s:\n%v", c.send, c.want, seen)
		}
	}
}

func TestGenfens(t *testing.T) {
	openings := func(order string) (fens []string) {
		for _, line := range script(t, uci.Config{}, "genfens "+order, "quit") {
			fen, found := strings.CutPrefix(line, "info string genfens ")
			if !found || len(strings.Fields(fen)) != 6 || replay(t, "chess960", fen, nil).Outcome().Over() {
				t.Fatalf("%s: %q", order, line)
			}
			fens = append(fens, fen)
		}
		return fens
	}
	first := openings("3 seed 7 book None")
	if len(first) != 3 || !slices.Equal(first, openings("3 seed 7 book None")) || slices.Equal(first, openings("3 seed 8 book None")) {
		t.Errorf("the seed does not decide the openings %q", first)
	}

	book := filepath.Join(t.TempDir(), "my FRC.epd")
	if err := os.WriteFile(book, []byte("rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAca -\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if fens := openings(`2 seed 1 book "` + book + `" plies 0`); len(fens) != 2 || !strings.HasPrefix(fens[0], "rkrnnqbb/") {
		t.Errorf("from a book: %q", fens)
	}
	if seen := script(t, uci.Config{}, "genfens 1 seed 1 book None depth=8"); len(seen) != 2 || !strings.Contains(seen[0], "depth=8") {
		t.Errorf("with an unknown extra argument:\n%v", seen)
	}
	for _, order := range []string{"", "-1 seed 1", "1 seed x", "1 seed 1 book missing.epd", "1 plies 999"} {
		if notes := newHost(t).sync("genfens " + order).notes(); !strings.HasPrefix(notes, "info string error: genfens: ") {
			t.Errorf("genfens %s: %q", order, notes)
		}
	}
}
