package perft_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"halftwist/bench/perft"
	"halftwist/position"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

func parser(variant string) perft.Parser {
	return func(fen string) (position.Position, []string, error) {
		if variant == "mobius" {
			return mobius.Parse(fen)
		}
		return standard.Parse(fen, variant == "chess960")
	}
}

func ExampleCount() {
	pos, _, _ := standard.Parse("7k/8/8/8/8/8/8/K7 w - - 0 1", false)
	result, _ := perft.Count(context.Background(), pos, perft.Options{Depth: 3})
	result.WriteDivided(os.Stdout)
	// Output:
	// a1a2: 15
	// a1b1: 15
	// a1b2: 24
	//
	// Nodes searched: 54
}

// checkSmallCounts leaves the large counts to "halftwist perft --suite".
func checkSmallCounts(t *testing.T, cases []perft.Case, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, known := range c.Known {
			if known.Nodes > 20_000 {
				continue
			}
			got, err := perft.Count(t.Context(), c.Position, perft.Options{Depth: known.Depth, Threads: c.Line % 3})
			if err != nil || got.Nodes != known.Nodes {
				t.Errorf("line %d, depth %d: %d, %v; want %d", c.Line, known.Depth, got.Nodes, err, known.Nodes)
			}
		}
	}
}

func TestBuiltInSuites(t *testing.T) {
	for _, variant := range []string{"chess", "chess960", "mobius"} {
		t.Run(variant, func(t *testing.T) {
			cases, err := perft.BuiltInSuite(variant, parser(variant))
			checkSmallCounts(t, cases, err)
		})
	}
}

func TestPublicSuites(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	for _, name := range []string{"standard", "chess960", "mobius"} {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(data, "perft", name+".epd"))
			if err != nil {
				t.Fatal(err)
			}
			cases, err := perft.ReadSuite(strings.NewReader(string(text)), name, parser(name))
			checkSmallCounts(t, cases, err)
		})
	}
}

func TestDepthLimits(t *testing.T) {
	pos, _, _ := parser("chess")(bareKings)
	if got, err := perft.Count(t.Context(), pos, perft.Options{}); got.Nodes != 1 || err != nil {
		t.Errorf("depth 0 gives %d, %v; want 1", got.Nodes, err)
	}
	for _, depth := range []int{-1, perft.MaxDepth + 1} {
		if _, err := perft.Count(t.Context(), pos, perft.Options{Depth: depth}); err == nil {
			t.Errorf("depth %d is accepted", depth)
		}
	}
}

const bareKings = "7k/8/8/8/8/8/8/K7 w - - 0 1"

func TestReadsSuitesAsPeopleSaveThem(t *testing.T) {
	const clean = bareKings + " ;D1 3 ;D2 9\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{
		clean,
		string(wide),
		"\ufeff# caf\xe9\r\n\r\n" + bareKings + ";d1 3;\tD2  9; # bare kings\r\n",
		"7k/8/8/8/8/8/8/K7 w - -; D1 3; D2 9",
		"7k/8/8/8/8/8/8/K7 w - - - ;D1 3 ;D2 9\x00\n",
	} {
		cases, err := perft.ReadSuite(strings.NewReader(text), "", parser("chess"))
		if err != nil || len(cases) != 1 || cases[0].Position.FEN() != bareKings ||
			!reflect.DeepEqual(cases[0].Known, []perft.Known{{Depth: 1, Nodes: 3}, {Depth: 2, Nodes: 9}}) {
			t.Errorf("%q gives %+v, %v", text, cases, err)
		}
	}
}

func TestRefusesBadSuitesByLine(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing\n":              "s.epd: there are no positions",
		"\n8/8 w - - ;D1 3":        "s.epd:2: bad FEN",
		bareKings:                  "s.epd:1: the position has no counts",
		bareKings + " ;D1 3,000":   `s.epd:1: "D1 3,000" is not`,
		bareKings + " ;D1 3 D2 9":  `s.epd:1: "D1 3 D2 9" is not`,
		bareKings + " ;D100000 27": `s.epd:1: "D100000 27" is not`,
	} {
		_, err := perft.ReadSuite(strings.NewReader(text), "s.epd", parser("chess"))
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzReadSuite(f *testing.F) {
	f.Add(bareKings + " ;D1 3 ;D2 9\n# comment\n;;\n")
	f.Add(bareKings + ";D-1 18446744073709551616")
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := perft.ReadSuite(strings.NewReader(text), "", parser("chess"))
		if (err == nil) != (len(cases) > 0) {
			t.Fatalf("%d cases with the error %v", len(cases), err)
		}
		for _, c := range cases {
			if len(c.Known) == 0 {
				t.Fatalf("line %d would check nothing", c.Line)
			}
		}
	})
}
