package uci_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"halftwist/uci"
	"halftwist/variants"
)

// libraryScript returns the output of commands that must all be accepted.
func libraryScript(t *testing.T, script ...[]string) string {
	t.Helper()
	var out strings.Builder
	if err := uci.RunScript(slices.Concat(script...), &out, uci.Config{}); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	return out.String()
}

func TestSyzygyOptions(t *testing.T) {
	// The shortest possible table: the side with the rook always wins.
	table := make([]byte, 80)
	copy(table, "\x71\xe8\x23\x5d\x31\x00\x66\x44\xee\x00\x80\x04\x80\x00")
	table[79] = 1
	folder := t.TempDir()
	for name, data := range map[string][]byte{"KRvK.rtbw": table, "KQvK.rtbw": table[:40]} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	missing := filepath.Join(folder, "missing")
	open := []string{"setoption name SyzygyPath value " + missing + string(filepath.ListSeparator) + folder}
	out := libraryScript(t, open)
	for _, want := range []string{missing, "KQvK.rtbw", "found 1 WDL and 0 DTZ"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}

	search := []string{"position fen 8/8/8/4k3/8/8/8/KR6 w - - 0 1", "go depth 2"}
	for _, c := range []struct {
		options []string
		probes  bool
	}{
		{nil, true},
		{open, true},
		{[]string{"setoption name UCI_Chess960 value true"}, true},
		{[]string{"setoption name UCI_Variant value mobius", "setoption name UCI_Variant value chess"}, true},
		{[]string{"setoption name SyzygyProbeLimit value 3"}, true},
		{[]string{"setoption name SyzygyProbeDepth value 100", "setoption name Syzygy50MoveRule value false"}, true},
		{[]string{"setoption name SyzygyProbeLimit value 2"}, false},
		{[]string{"setoption name SyzygyPath value <empty>"}, false},
	} {
		if out := libraryScript(t, open, c.options, search); strings.Contains(out, "tbhits 0") == c.probes {
			t.Errorf("after %q:\n%s", c.options, out)
		}
	}
}

func TestBookOptions(t *testing.T) {
	// One entry: 1. h4.
	path := filepath.Join(t.TempDir(), "my book.bin")
	if err := os.WriteFile(path, []byte("\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\xdf\x00\x01\x00\x00\x00\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	open := []string{"setoption name OwnBook value true", "setoption name BookFile value " + path}
	if out := libraryScript(t, open, []string{"go wtime 600000"}); !strings.Contains(out, " score ") || !strings.Contains(out, "bestmove h2h4") {
		t.Errorf("the book was not followed:\n%s", out)
	}
	for _, script := range [][]string{
		{"setoption name OwnBook value false", "go depth 1"},
		{"setoption name BookFile value", "go depth 1"},
		{"setoption name MultiPV value 2", "go depth 1"},
		{"setoption name UCI_Variant value mobius", "setoption name OwnBook value false", "go depth 1"},
		{"position startpos moves e2e4", "go depth 1"},
		{"go depth 1 searchmoves e2e4 d2d4"},
		{"go depth 1 mate 1"},
		{"go infinite"},
	} {
		if out := libraryScript(t, open, script); strings.Contains(out, "book move") || !strings.Contains(out, "bestmove") {
			t.Errorf("after %q:\n%s", script, out)
		}
	}
}

func TestMobiusHasABookOfItsOwn(t *testing.T) {
	const ownBook, bookFile = "setoption name OwnBook value true", "setoption name BookFile value "
	empty := filepath.Join(t.TempDir(), "empty.book")
	if err := variants.NewBook(variants.BookEffort{}).Save(empty); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		options []string
		follows bool
	}{
		{nil, false},
		{[]string{ownBook}, true},
		{[]string{ownBook, bookFile + empty}, false},
		{[]string{ownBook, bookFile + empty, bookFile + "<empty>"}, true},
		{[]string{ownBook, bookFile + "builtin", "setoption name UCI_Variant value chess"}, false},
	} {
		out := libraryScript(t, []string{"setoption name UCI_Variant value mobius"}, c.options, []string{"go depth 1"})
		if strings.Contains(out, "book move") != c.follows {
			t.Errorf("after %q:\n%s", c.options, out)
		}
	}
}

func TestEachLineHasItsDistance(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	for fen, want := range map[string]string{
		"6k1/8/5K2/8/8/8/8/7R w - - 0 1":   `\ninfo string dtz 3 for (h1h.)\ninfo depth 1 .* multipv 2 `,
		"6k1/8/5K2/8/8/8/8/7R w - - 98 90": `\ninfo string dtz 3 for h1h.\ninfo depth 1 .* multipv 1 score cp 0 `,
		"6k1/8/5K2/8/8/8/7R/8 b - - 0 1":   `\ninfo string dtz -2 for g8f8\n`,
	} {
		seen := script(t, uci.Config{}, "setoption name SyzygyPath value "+filepath.Join(data, "syzygy"),
			"setoption name MultiPV value 2", "position fen "+fen, "go depth 1")
		if !regexp.MustCompile(want).MatchString(seen.String()) {
			t.Errorf("%s does not match %s:\n%v", fen, want, seen)
		}
	}
}
