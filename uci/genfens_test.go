package uci_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"halftwist/uci"
)

func writeBook(t testing.TB, name string, text []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Each opening is told by its move number, which genfens leaves alone or adds one to.
func TestGenfensDrawsFromAllOfALargeBook(t *testing.T) {
	const openings, start = 5000, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 %d"
	for name, form := range map[string]string{"book.epd": start + "\n# note\n", "book.PGN": `[FEN "` + start + "\"]\n\ne4 {a} e5 *\n\n"} {
		var text []byte
		for i := range openings {
			text = fmt.Appendf(text, form, i+1)
		}
		var fifths [5]int
		for _, line := range script(t, uci.Config{}, `genfens 40 seed 1 book "`+writeBook(t, name, text)+`" plies 0`) {
			number, err := strconv.Atoi(line[strings.LastIndex(line, " ")+1:])
			if err != nil || name == "book.PGN" && strings.Contains(line, "pppppppp") {
				t.Fatalf("%s: %q", name, line)
			}
			fifths[min(number*len(fifths)/openings, len(fifths)-1)]++
		}
		if min(fifths[0], fifths[1], fifths[2], fifths[3], fifths[4]) == 0 {
			t.Errorf("%s: each fifth of the book gave %v openings", name, fifths)
		}
	}
}

// The time is that to the first opening, for which OpenBench waits 15 s.
func BenchmarkGenfensFromALargeBook(b *testing.B) {
	const line = "rnbqkb1r/ppp2ppp/4pn2/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR w KQkq - 2 4\n"
	path := writeBook(b, "book.epd", bytes.Repeat([]byte(line), 2_600_000))
	for b.Loop() {
		if err := uci.RunScript([]string{`genfens 1 seed 1 book "` + path + `"`}, io.Discard, uci.Config{}); err != nil {
			b.Fatal(err)
		}
	}
}
