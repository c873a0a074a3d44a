package openings

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
	"halftwist/search"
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

func load(t *testing.T, text string, source settings.Book, needed int, seed uint64) (*Book, error) {
	t.Helper()
	source.File = filepath.Join(t.TempDir(), "book.txt")
	if err := os.WriteFile(source.File, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(t.Context(), lookUp(t, "chess"), source, needed, seed)
}

// order returns the first move of each opening played.
func order(t *testing.T, source settings.Book, needed int, seed uint64) []string {
	t.Helper()
	source.Plies = 1
	book, err := load(t, fiveOpenings, source, needed, seed)
	if err != nil {
		t.Fatal(err)
	}
	var moves []string
	for number := range needed {
		opening, err := book.Opening(number)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, position.FormatLine(opening.Start, opening.Moves)...)
	}
	return moves
}

func TestSequentialOrderWrapsRound(t *testing.T) {
	want := strings.Fields("d3 e3 a3 b3 c3 d3 e3")
	for needed := 1; needed <= len(want); needed++ {
		if got := order(t, settings.Book{Start: 4}, needed, 0); !slices.Equal(got, want[:needed]) {
			t.Errorf("%d openings: got %v", needed, got)
		}
	}
	for _, random := range []bool{false, true} {
		within, past := order(t, settings.Book{Start: 4, Random: random}, 3, 1), order(t, settings.Book{Start: 14, Random: random}, 3, 1)
		if !slices.Equal(past, within) {
			t.Errorf("a start past the end gives %v, not %v", past, within)
		}
	}
}

func TestRandomOrderIsAFairShuffleThatALongerMatchExtends(t *testing.T) {
	const seeds = 100
	firsts := map[string]int{}
	for seed := range uint64(seeds) {
		all := order(t, settings.Book{Start: 1, Random: true}, 5, seed)
		firsts[all[0]]++
		if part := order(t, settings.Book{Start: 2, Random: true}, 1, seed); !slices.Equal(part, all[1:2]) {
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
	book, err := load(t, strings.Repeat(fiveOpenings, 1000), settings.Book{Start: 1, Plies: -1, Random: true}, 10, 1)
	if err != nil || book.Size != 5000 || cap(book.entries) > 40 {
		t.Errorf("got %+v, %v", book, err)
	}
}

func TestOddBooks(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no openings",
		"PK\x03\x04":                            "book.txt:1: ",
		"[Variant \"mobius\"]\n1. d79 *":        "book.txt:1: this is a game of mobius and the match is of chess",
		"1. f3 e5 2. g4 Qh4# 0-1":               "book.txt:1: the game is over before the engines move",
		"# 960\nrk6/8/8/8/8/8/8/RK6 w Qq - 0 1": "book.txt:2: castling right",
		"1. e4 *":                               "has 1 of the 2 openings needed",
	} {
		var got string
		if book, err := load(t, text, settings.Book{Start: 1, Plies: -1}, 2, 0); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(book.Warnings, "\n")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRandomOpeningsAreDistinctAndDependOnlyOnTheirNumber(t *testing.T) {
	for _, name := range variants.Names() {
		random, err := NewRandom(lookUp(t, name), -1, 3)
		if err != nil {
			t.Fatal(err)
		}
		var fens []string
		for _, number := range []int{0, 1, 2, 3, 4, 5, 2} {
			opening, err := random.Opening(number)
			if err != nil || len(opening.Moves) != defaultPlies {
				t.Fatalf("%s: %d moves, %v", name, len(opening.Moves), err)
			}
			for _, m := range opening.Moves {
				position.Play(opening.Start, m)
			}
			line := random.hunt.Judge.Search(t.Context(), opening.Start, search.Limits{Nodes: 2000}, nil).Lines[0]
			if imbalance := math.Abs(line.Score.Expected() - 0.5); imbalance > 3*levelMargin {
				t.Errorf("%s is lopsided by %.2f", opening.Start.FEN(), imbalance)
			}
			fens = append(fens, opening.Start.FEN())
		}
		if fens[2] != fens[6] || len(slices.Compact(slices.Sorted(slices.Values(fens)))) != 6 {
			t.Errorf("%s: %q", name, fens)
		}
	}
}

func TestAMobiusBookGivesDistinctOpenings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grown.txt")
	if err := variants.BuiltInBook().Save(path); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{variants.BuiltInBookName, path} {
		source := settings.Book{File: file, Start: 1, Plies: 2}
		loaded, err := Load(t.Context(), lookUp(t, "mobius"), source, 10, 1)
		if err != nil {
			t.Fatal(err)
		}
		ends := map[string]bool{}
		for number := range 10 {
			opening, err := loaded.Opening(number)
			if err != nil || len(opening.Moves) != 2 {
				t.Fatalf("%s: opening %d is %v, %v", file, number, opening.Moves, err)
			}
			ends[strings.Join(position.FormatLine(opening.Start, opening.Moves), " ")] = true
		}
		if sum, err := Checksum(file); len(ends) != 10 || sum == "" || err != nil {
			t.Errorf("%s: the openings are %v, and the checksum %q, %v", file, ends, sum, err)
		}
		if _, err := Load(t.Context(), lookUp(t, "chess"), source, 10, 1); err == nil || !strings.Contains(err.Error(), "use -variant mobius") {
			t.Errorf("%s in a match of chess: %v", file, err)
		}
	}
}
