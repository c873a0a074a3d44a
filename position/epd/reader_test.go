package epd_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/variants/standard"
)

const board = "4k3/8/8/3pP3/8/8/2P5/4K3 w - d6"

func parse(fen string) (position.Position, error) {
	pos, _, err := standard.Parse(fen, true)
	return pos, err
}

func readAll(text string) (records []*epd.Record, faults []error) {
	reader := epd.NewReader(strings.NewReader(text), "f.epd", parse)
	for {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return records, faults
		case err != nil:
			faults = append(faults, err)
		default:
			records = append(records, record)
		}
	}
}

func TestLinesAsPeopleWriteThem(t *testing.T) {
	for tail, want := range map[string]string{
		"":                                    "",
		";":                                   "",
		" - bm c4;":                           " bm c4;",
		" - - 3 40 – bm c4":                   " hmvc 3; fmvn 40; bm c4;",
		" bm c4;\x00":                         " bm c4;",
		" id \"a\"\x00\x1a":                   ` id "a";`,
		" 3 40":                               " hmvc 3; fmvn 40;",
		" 3 40 bm c4;":                        " hmvc 3; fmvn 40; bm c4;",
		" 3 40; bm c4":                        " hmvc 3; fmvn 40; bm c4;",
		" bm c4; 3 40":                        " hmvc 3; fmvn 40; bm c4;",
		" 0 1 fmvn 40; bm c4; hmvc 3;":        " hmvc 3; fmvn 40; bm c4;",
		"\tBM  exd6\u00a0c4 c3 ;; # remark":   " BM exd6 c4 c3;",
		` bm c4 c3 id "a"`:                    ` bm c4 c3; id "a";`,
		` id "a" bm c4 c0 "b" am c3`:          ` id "a"; bm c4; c0 "b"; am c3;`,
		` bm c4; 1985; Réti; am c3`:           ` bm c4; c0 "1985"; c0 "Réti"; am c3;`,
		` id A.1 bm #-3;`:                     ` id "A.1"; bm #-3;`,
		` id"a; b";bm c4;`:                    ` id "a; b"; bm c4;`,
		` id “a b”; bm c4;`:                   ` id "a b"; bm c4;`,
		` c0 "the "best" \"move\""; bm c4;`:   ` c0 "the \"best\" \"move\""; bm c4;`,
		` c0 my bm is odd; bm c4; id "open;`:  ` c0 "my" "bm" "is" "odd"; bm c4; id "open";`,
		` 0 1 ;D1 9 ;D2 50 D3 400`:            " D1 9; D2 50; D3 400;",
		` wdl_table 2; noop; pv c3 d4 c4 d3;`: " wdl_table 2; noop; pv c3 d4 c4 d3;",
	} {
		records, faults := readAll("# remark\n\n  " + board + tail + "\r\n")
		if len(records) != 1 || records[0].String() != board+want || records[0].Line != 3 {
			t.Errorf("%q: got %v, %v; want %q", tail, records, faults, want)
		}
	}
}

func TestAFaultNamesItsLineAndSparesTheNext(t *testing.T) {
	for line, want := range map[string]string{
		"8/8 w - - bm e4;":                "f.epd:2: bad FEN",
		`[Event "?"]`:                     "f.epd:2: this looks like PGN",
		board + " 0 1 2":                  `f.epd:2: "2" is not an opcode`,
		board + " 0 1 [0.5]":              `f.epd:2: "[0.5]" is not an opcode`,
		board + " hmvc many;":             "f.epd:2: bad FEN",
		board + ` id "a; bm c4;`:          "f.epd:2: a string lacks its closing quote",
		board + ` id "a; bm c4; c0 "b";`:  "f.epd:2: a string lacks its closing quote",
		board + " " + board:               "two positions",
		board + " bm c4; " + board:        "two positions",
		board + strings.Repeat(" a", 2e5): "more than 100000 words",
	} {
		records, faults := readAll(board + "\n" + line + "\n" + board)
		if len(records) != 2 || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%.60q: got %d records, %v; want %q", line, len(records), faults, want)
		}
	}
}

func TestTypographicDashes(t *testing.T) {
	if records, faults := readAll("4k3/8/8/8/8/8/8/4K2R w – — bm Rh8;"); len(records) != 1 {
		t.Error(faults)
	}
}

func TestRealFiles(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	for name, want := range map[string]int{
		"suites/bk.epd": 24, "suites/kaufman.epd": 25, "suites/lct.epd": 35, "suites/mates.epd": 1000,
		"books/chess960.epd": 960, "books/endgames.epd": 39462, "books/three-moves.epd": 50311, "books/unbalanced.epd": 60418,
	} {
		text, err := os.ReadFile(filepath.Join(data, name))
		if err != nil {
			t.Fatal(err)
		}
		if records, faults := readAll(string(text)); len(records) != want || faults != nil {
			t.Errorf("%s: got %d records, %v; want %d", name, len(records), faults, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add(board + ` 3 4 bm c4 id "a \"b\"; c"; c0 “d”`)
	f.Add(board + ` bm c4 c0 é; D1 1 "D2" 2`)
	f.Add(board + " ;D1 9 D2 50 # x")
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := readAll(text)
		for _, record := range records {
			again, faults := readAll(record.String())
			if len(again) != 1 || again[0].String() != record.String() {
				t.Errorf("%q read back as %q, %v", record, again, faults)
			}
		}
	})
}

func ExampleReader() {
	reader := epd.NewReader(strings.NewReader(`6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8# id "back rank";`), "", parse)
	record, err := reader.Read()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(record.Position.FEN())
	fmt.Println(record.Text("id"), record.Operands("bm"))
	// Output:
	// 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1
	// back rank [Ra8#]
}

func TestBytesThatAreNotUTF8PassThrough(t *testing.T) {
	for text, want := range map[string]string{
		"- - id \"R\xe9\"; bm Ka2":                "R\xe9",
		"- - id \"\x95\\\"; bm Ka2":               "\x95\\",
		"- - id \"\x93\x81\x94 \xa0\"; bm Ka2":    "\x93\x81\x94 \xa0",
		"\x96 \x97\xa0id \x93R\xe9 1\x94; bm Ka2": "R\xe9 1",
	} {
		record, err := epd.NewReader(strings.NewReader("7k/8/8/8/8/8/8/K7 w "+text), "", func(fen string) (position.Position, error) {
			pos, _, err := standard.Parse(fen, false)
			return pos, err
		}).Read()
		if err != nil || record.Text("id") != want || record.Text("bm") != "Ka2" {
			t.Errorf("%q: got %+v, %v", text, record, err)
		}
	}
}
