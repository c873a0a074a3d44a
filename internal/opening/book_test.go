package opening_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/variants"
)

const fiveOpenings = "1. a3 a6 *\n1. b3 b6 *\n1. c3 c6 *\n1. d3 d6 *\n1. e3 e6 *\n"

func lookUp(t *testing.T, name string) *variants.Variant {
	t.Helper()
	variant, err := variants.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

func load(t *testing.T, text string, source opening.Source, needed int, seed uint64) (*opening.Book, error) {
	t.Helper()
	source.Path = filepath.Join(t.TempDir(), "book.txt")
	if err := os.WriteFile(source.Path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	source.Needed, source.Seed = needed, seed
	return opening.Load(t.Context(), lookUp(t, "chess"), source)
}

// order returns the first move of each opening played.
func order(t *testing.T, source opening.Source, needed int, seed uint64) []string {
	t.Helper()
	source.Plies = 1
	book, err := load(t, fiveOpenings, source, needed, seed)
	if err != nil {
		t.Fatal(err)
	}
	var moves []string
	for number := range needed {
		moves = append(moves, spell(book.Opening(number)))
	}
	return moves
}

func TestSequentialOrderWrapsRound(t *testing.T) {
	want := strings.Fields("d3 e3 a3 b3 c3 d3 e3")
	for needed := 1; needed <= len(want); needed++ {
		if got := order(t, opening.Source{Skip: 3}, needed, 0); !slices.Equal(got, want[:needed]) {
			t.Errorf("%d openings: got %v", needed, got)
		}
	}
	for _, random := range []bool{false, true} {
		within, past := order(t, opening.Source{Skip: 3, Random: random}, 3, 1), order(t, opening.Source{Skip: 13, Random: random}, 3, 1)
		if !slices.Equal(past, within) {
			t.Errorf("a start past the end gives %v, not %v", past, within)
		}
	}
}

func TestRandomOrderIsAFairShuffleThatALongerMatchExtends(t *testing.T) {
	const seeds = 100
	firsts := map[string]int{}
	for seed := range uint64(seeds) {
		all := order(t, opening.Source{Random: true}, 5, seed)
		firsts[all[0]]++
		if part := order(t, opening.Source{Skip: 1, Random: true}, 1, seed); !slices.Equal(part, all[1:2]) {
			t.Errorf("seed %d: %v is not the second of %v", seed, part, all)
		}
		if got := slices.Sorted(slices.Values(all)); !slices.Equal(got, strings.Fields("a3 b3 c3 d3 e3")) {
			t.Errorf("seed %d: %v", seed, all)
		}
	}
	for _, move := range strings.Fields("a3 b3 c3 d3 e3") {
		if firsts[move] < seeds/15 {
			t.Errorf("first openings: %v", firsts)
		}
	}
}

func TestOnlyTheOpeningsNeededAreKept(t *testing.T) {
	book, err := load(t, strings.Repeat(fiveOpenings, 1000), opening.Source{Plies: -1, Random: true}, 10, 1)
	if err != nil || book.Len() != 10 {
		t.Errorf("got %+v, %v", book, err)
	}
}

func TestOddBooks(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no openings",
		"PK\x03\x04":                            "book.txt is a binary file, a zip archive",
		"[Variant \"mobius\"]\n1. d79 *":        "book.txt:1: this is a game of mobius, not of chess",
		"1. f3 e5 2. g4 Qh4# 0-1":               "book.txt:1: the game is over before the engines move",
		"# 960\nrk6/8/8/8/8/8/8/RK6 w Qq - 0 1": "book.txt:2: castling right",
		"1. e4 *":                               "has 1 of the 2 openings needed",
	} {
		var got string
		if book, err := load(t, text, opening.Source{Plies: -1}, 2, 0); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(book.Warnings, "\n")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func spell(o opening.Opening) string { return strings.Join(position.FormatLine(o.Start, o.Moves), " ") }

func spellAll(book *opening.Book) (lines []string) {
	for number := range book.Len() {
		lines = append(lines, spell(book.Opening(number)))
	}
	return lines
}

func TestSkimmingKeepsTheSameOpenings(t *testing.T) {
	var lines [2][]string
	for i := range lines {
		book, err := load(t, strings.Repeat(fiveOpenings, 100), opening.Source{Plies: -1, Random: true, Skim: i == 1}, 10, 1)
		if err != nil {
			t.Fatal(err)
		}
		lines[i] = spellAll(book)
	}
	if !slices.Equal(lines[0], lines[1]) {
		t.Errorf("got %q", lines)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

// smallPolyglot has 1. e4 (weight 90), 1. d4 (10) and 1. c4 (0); after 1. e4 it has d5 and e5.
func smallPolyglot() string {
	const start, afterE4 = 0x463b96181691fc9c, 0x823c9b50fd114196 // from the format's description
	var book []byte
	for _, e := range []struct {
		key              uint64
		from, to, weight uint16
	}{{start, 12, 28, 90}, {start, 11, 27, 10}, {start, 10, 26, 0}, {afterE4, 51, 35, 1}, {afterE4, 52, 36, 1}} {
		book = binary.BigEndian.AppendUint64(book, e.key)
		book = binary.BigEndian.AppendUint64(book, uint64(e.from<<6|e.to)<<48|uint64(e.weight)<<32)
	}
	return string(book)
}

func TestEveryKindOfBookIsReadPlainOrGzipped(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
	for text, want := range map[string][]string{
		fiveOpenings:                   {"a3 a6", "b3 b6", "c3 c6", "d3 d6", "e3 e6"},
		fen + "\n":                     {""},
		"\xff\xfed\x004\x00 \x00*\x00": {"d4"},
		smallPolyglot():                {"d4", "e4 d5", "e4 e5"},
		smallPolyglot()[48:]:           {"e4 d5", "e4 e5"}, // for Black only
	} {
		for _, content := range []string{text, gzipped(text)} {
			book, err := load(t, content, opening.Source{Plies: -1}, 0, 0)
			if err != nil {
				t.Fatalf("%q: %v", text, err)
			}
			if got := slices.Sorted(slices.Values(spellAll(book))); !slices.Equal(got, want) || want[0] == "" && book.Opening(0).Start.FEN() != fen {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}

func TestPolyglotLinesAreDrawnByWeight(t *testing.T) {
	const seeds = 100
	firsts := map[string]int{}
	for seed := range uint64(seeds) {
		all, err := load(t, smallPolyglot(), opening.Source{Plies: 1, Random: true}, 5, seed)
		if err != nil {
			t.Fatal(err)
		}
		second, err := load(t, smallPolyglot(), opening.Source{Plies: 1, Random: true, Skip: 1}, 1, seed)
		if err != nil || all.Len() != 2 || spell(second.Opening(0)) != spell(all.Opening(1)) {
			t.Fatalf("seed %d: %q, %v", seed, spellAll(all), err)
		}
		firsts[spell(all.Opening(0))]++
	}
	if firsts["e4"] < 80 || firsts["d4"] == 0 {
		t.Errorf("first openings: %v", firsts)
	}
}

func TestOtherBinaryFilesAreNamedAsSuch(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	long := gzipped(strings.Repeat(fiveOpenings, 2000))
	for text, want := range map[string]string{
		string(noise):              "book.txt is a binary file, and not EPD, PGN or a book",
		gzipped(string(noise)):     "book.txt is a binary file, and not EPD, PGN or a book",
		smallPolyglot()[:70]:       "truncated",
		strings.Repeat("\x01", 32): "no move for the start position",
		"BZh91AY&SY":               "a bzip2 archive",
		gzipped(strings.Repeat("\x00", 257) + "ustar\x00"): "a tar archive",
		long[:5]:           "cut short",
		long[:len(long)-4]: "cut short",
		long[:len(long)/2]: "cut short",
	} {
		if _, err := load(t, text, opening.Source{Plies: -1}, 1, 0); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "halftwist-book") {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestAMobiusBookGivesDistinctOpenings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grown.txt")
	if err := variants.BuiltInBook().Save(path); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{opening.BuiltIn, path} {
		source := opening.Source{Path: file, Plies: 2, Needed: 10}
		book, err := opening.Load(t.Context(), lookUp(t, "mobius"), source)
		if err != nil {
			t.Fatal(err)
		}
		if lines := slices.Compact(slices.Sorted(slices.Values(spellAll(book)))); len(lines) != 10 || len(book.Opening(9).Moves) != 2 {
			t.Errorf("%s: the openings are %q", file, lines)
		}
		if _, err := opening.Load(t.Context(), lookUp(t, "chess"), source); err == nil || !strings.Contains(err.Error(), "use -variant mobius") {
			t.Errorf("%s in a match of chess: %v", file, err)
		}
	}
}
