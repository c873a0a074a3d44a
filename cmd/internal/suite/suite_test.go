package suite

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"halftwist/internal/fakeengine"
	"halftwist/uci/client"
	"halftwist/variants"
)

const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "

func TestMain(m *testing.M) {
	fakeengine.Main()
	m.Run()
}

func read(text string) ([]Case, error) {
	chess, err := variants.Lookup("chess")
	if err != nil {
		return nil, err
	}
	return Read(strings.NewReader(text), "s.epd", chess)
}

func TestAMateMustFollowTheMovePlayed(t *testing.T) {
	const (
		morphy = "kbK5/pp6/1P6/8/8/8/8/R7 w - - "
		mated  = "7k/R7/8/8/8/8/8/1R2K3 b - - "
		start  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - "
		// Edward Lasker's mate in 7 against Thomas.
		hunt = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - "
		line = "h5h7 g8h7 e4f6 h7h6 e5g4 h6g5 f2f4 g5h4 g2g3"
	)
	for _, test := range []struct {
		record   string
		mate     int
		pv, want string
	}{
		{morphy + "dm 2;", 2, "a1a6", "solved"},
		{morphy + "dm 2;", 2, "a1a5 b8c7 a5a7", "Ra5 does not mate in 2"},
		{morphy + "bm Ra6;", 1, "a1a6", "Ra6 does not mate in 1"},
		{morphy, 2, "a1a2", "Ra2 does not mate in 2"},
		{mated + "dm -1;", -1, "h8g8", "solved"},
		{hunt + "dm 7;", 7, line, "solved"},
		{start + "dm 9;", 9, "e2e4", "unproved"},
		{start + "dm 9;", 9, strings.Repeat("g1f3 g8f6 f3g1 f6g8 ", 5), "along the engine's own line"},
	} {
		cases, err := read(test.record)
		if err != nil {
			t.Fatal(err)
		}
		j, pv := judge{Result: Result{Case: &cases[0]}}, strings.Fields(test.pv)
		j.conclude(t.Context(), client.Answer{Move: pv[0], Info: client.Info{PV: pv, Score: client.Score{Unit: client.Mate, Value: test.mate}}})
		if j.Solved != (test.want == "solved") || j.Unproved != (test.want == "unproved") || !j.Solved && !j.Unproved && !strings.Contains(j.FalseMate, test.want) {
			t.Errorf("%s with %s: got %+v", test.record, test.pv, j.Result)
		}
	}
}

func TestEachFENShowsItsVariant(t *testing.T) {
	mobius, _ := variants.Lookup("mobius")
	text := backRank + "\nbqnbnrkr/pppppppp/8/8/8/8/PPPPPPPP/BQNBNRKR w HFhf -\n" + mobius.Rules.StartFEN
	cases, err := Read(strings.NewReader(text), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	engine := client.Config{Command: os.Args[0], Args: []string{fakeengine.Argument}}
	err = Run(t.Context(), cases, Options{Engine: engine, Depth: 1}, func(r Result) { got = append(got, r.Case.Position.Rules().Name+r.Fault) })
	if err != nil || strings.Join(got, " ") != "chess chess960 mobius" {
		t.Errorf("got %q, %v", got, err)
	}
}

// solve runs a fake engine that plays Ra8.
func solve(ctx context.Context, text, settings string, concurrency int) (results []Result, err error) {
	cases, err := read(text)
	if err != nil {
		return nil, err
	}
	engine := client.Config{Command: os.Args[0], Args: strings.Fields(fakeengine.Argument + " move=a1a8 " + settings)}
	err = Run(ctx, cases, Options{Engine: engine, Depth: 1, Concurrency: concurrency}, func(r Result) { results = append(results, r) })
	return results, err
}

func TestJudging(t *testing.T) {
	for _, test := range []struct {
		answer, scores string
		solvedAtDepth  int
		foundMate      bool
		falseMate      string
	}{
		{"bm Ra7, Ra8;", "cp_1,cp_2", 1, false, ""},
		{"bm 1.Ra7 or 1. Ra8;", "cp_1", 1, false, ""},
		{"bm 23...Ra8 1. ... Kd1 …Kd2;", "cp_1", 1, false, ""},
		{`id "no answer";`, "cp_1", 0, false, ""},
		{"bm Ra7;", "cp_1", 0, false, ""},
		{"am a1a8;", "cp_1", 0, false, ""},
		{"am Ra7;", "cp_1", 1, false, ""},
		{"bm #3;", "mate_3,cp_5,mate_4,mate_3,mate_3", 4, true, ""},
		{"bm Ra7; dm 3;", "mate_3", 0, true, ""},
		{"dm 3;", "mate_5", 0, true, ""},
		{"dm 3;", "cp_900", 0, false, ""},
		{"bm #-3;", "mate_-3", 0, false, "the mover is not mated in 3"},
		{"dm 3;", "mate_2,mate_3", 0, false, "mate 2 at depth 1 is shorter than possible"},
		{"bm #-3;", "mate_-2", 0, false, "shorter than possible"},
		{"bm #-3;", "mate_9", 0, false, "wrong side"},
		{"dm 3;", "mate_0", 0, false, "wrong side"},
		{"dm 3;", "mate_2_lowerbound", 0, false, "shorter than possible"},
		{"dm 3;", "mate_2_upperbound,mate_-9_lowerbound,mate_3", 3, true, ""},
	} {
		results, err := solve(t.Context(), backRank+test.answer, "score="+test.scores, 1)
		if err != nil {
			t.Fatal(err)
		}
		r := results[0]
		if r.Solved != (test.solvedAtDepth > 0) || r.Solution.Depth != test.solvedAtDepth || r.FoundMate != test.foundMate ||
			!strings.Contains(r.FalseMate, test.falseMate) || (r.FalseMate == "") != (test.falseMate == "") {
			t.Errorf("%s with %s: got %+v", test.answer, test.scores, r)
		}
	}
}

func TestPoints(t *testing.T) {
	for answer, want := range map[string]struct {
		points, most int
		solved       bool
	}{
		`bm Ra7; c0 "Ra7=10, Ra8#=4";`:                        {4, 10, false},
		`c0 "a note"; c0 "Ra8 = 100 Kd1 = 7";`:                {100, 100, true},
		`bm Ra7; c8 "10 3"; c9 "a1a7 a1a8";`:                  {3, 10, false},
		`bm Ra7; c7 "Ra7 Kd1"; c8 "10 3"; c9 "1-0";`:          {0, 10, false},
		`bm Ra8; c0 "depth=20, Ra8=1"; c8 "1985"; c9 "Paris"`: {0, 0, true},
	} {
		results, err := solve(t.Context(), backRank+answer, "", 1)
		if err != nil {
			t.Fatal(err)
		}
		if r := results[0]; r.Points != want.points || r.Case.MaxPoints != want.most || r.Solved != want.solved {
			t.Errorf("%s: %d of %d points, solved %v; want %+v", answer, r.Points, r.Case.MaxPoints, r.Solved, want)
		}
	}
}

func TestAFaultCostsOnePositionAndResultsKeepTheirOrder(t *testing.T) {
	// The engine fails from move 9 on.
	text := strings.Repeat(backRank+"0 9 bm Ra8;\n"+backRank+"0 1 bm Ra8;\n", 3)
	for fault, want := range map[string]string{"crash": "exit status 3", "illegal": "is illegal"} {
		results, err := solve(t.Context(), text, "ply=16 fault="+fault, 2)
		if err != nil || len(results) != 6 {
			t.Fatalf("got %d results, %v", len(results), err)
		}
		for i, r := range results {
			if r.Case.Line != i+1 || r.Solved != (i%2 == 1) || r.Solved == strings.Contains(r.Fault, want) {
				t.Errorf("%s, result %d: %+v", fault, i, r)
			}
		}
	}
}

func TestBadRecordsAreRefusedByLine(t *testing.T) {
	for line, want := range map[string]string{
		backRank + "bm Rb2;":                   `s.epd:2: bm "Rb2": `,
		backRank + `bm; id "x";`:               "s.epd:2: bm is followed by no answer",
		backRank + `c0 "Ra8=10, Rb2=3";`:       `the points for "Rb2": `,
		backRank + `c0 "Ra8=10, Ra7";`:         `"Ra7" is not a move with points`,
		backRank + `c8 "10 3"; c9 "a1a8";`:     "points for 2 moves, but c9 has 1",
		backRank + "dm 0;":                     "a number of moves",
		backRank + "bm #x;":                    "a number of moves",
		backRank + "bm #2; dm 3;":              "given as mate 2 too",
		backRank + "bm Ra8; am Ra8;":           "both bm and am",
		"R5k1/5ppp/8/8/8/8/8/4K3 b - - dm -1;": "no legal move",
	} {
		if _, err := read(backRank + "bm Ra8;\n" + line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(backRank + `bm Ra8#, Kd1 ! #1; am Ra7 dm 1 id "x"`)
	f.Add(backRank + `bm 1.Ra8; c0 "Ra8=10, Ra7=2"; c8 "10 2"; c9 "a1a8 a1a7"`)
	f.Fuzz(func(t *testing.T, text string) {
		cases, _ := read(text)
		for _, c := range cases {
			if (c.Wanted() != "") != c.HasAnswer() {
				t.Errorf("line %d wants %q", c.Line, c.Wanted())
			}
		}
	})
}

func ExampleRun() {
	results, err := solve(context.Background(), backRank+`bm Ra8#; dm 1; id "back rank";`, "score=mate_1", 1)
	for _, r := range results {
		fmt.Println(r.Case.ID, "wants", r.Case.Wanted(), "and got", r.Move, r.Score, r.Solved, err)
	}
	// Output: back rank wants Ra8#, mate 1 and got Ra8# mate 1 true <nil>
}
