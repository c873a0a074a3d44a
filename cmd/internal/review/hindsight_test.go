package review_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/position/pgn"
	"halftwist/search"
)

func TestTheKeyOfAMateIsNotBlamed(t *testing.T) {
	const problem = `[FEN "1K2N2B/p1pR1P1p/1pP1k3/3p2nB/1r3qP1/1N1r4/4p3/4b3 w - - 0 1"] 1. Nd2 Bxd2 2. Kb7 Rdd4 3. f8=N+ Qxf8 4. Nxc7# 1-0`
	games, text := byMaterial(t, problem, 2000)
	if strings.Contains(text, "(halftwist)") || games[0].Report.Moves[0].Before != "#4" {
		t.Error(text)
	}
}

func TestADefenceAsGoodAsAnyIsNotBlamed(t *testing.T) {
	for _, problem := range []string{
		`[FEN "5R2/2K5/1pP5/4k2p/3pp3/2R4N/B4N1b/n3B2b b - - 0 1"] 1... Nb3 2. Rxb3 Kd5+ 3. Rg3+ Kc5 4. Rf5# 1-0`,
		`[FEN "r2qk2r/pp1nbRpp/4Q3/1B6/8/3p4/PPP3PP/5R1K b kq - 1 1"] 1... dxc2 2. Rxg7 Rf8 3. Rxf8+ Kxf8 4. Qf7# 1-0`,
	} {
		if games, text := byMaterial(t, problem, 2000); games[0].Report.Moves[0].Before != "#3" || strings.Contains(text, "(halftwist)") {
			t.Error(text)
		}
	}
}

func TestAnUnsoundSacrificeThatCameOffIsStillBlamed(t *testing.T) {
	games, text := byMaterial(t, "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qf3 Nd4 5. Qxf7# 1-0\n1. f3 e5 2. e3 Qh4+ 3. g3 Qxg3+ 4. Ke2 *", 5000)
	if games[0].Report.Moves[7].Mark != pgn.Blunder || games[1].Report.Moves[5].Mark != pgn.Blunder || games[1].Report.Moves[6].Mark != pgn.Blunder {
		t.Error(text)
	}
}

func TestTheStripsTablesDecideMarksAndHeedTheClock(t *testing.T) {
	strip := slices.Repeat([]string{"4"}, 80)
	strip[80-10], strip[80-18], strip[80-20] = "1K2", "3Q", "k3"
	for rest, want := range map[string]string{
		`w - - 0 1"] 1. Qd5 *`:     "",
		`w - - 0 1"] 1. Qb20+ *`:   "by the tables, that turns a win into a draw; that leaves White's queen on b20 undefended",
		`w - - 199 1"] 1. Qb20+ *`: "",
	} {
		games, text := reviewAll(t, `[Variant "mobius"] [FEN "`+strings.Join(strip, "/")+" "+rest, 1, 1)
		if v := games[0].Report.Moves[0]; !strings.HasPrefix(v.Remark, want) || (v.Mark == pgn.Blunder) != (want != "") {
			t.Error(text)
		}
	}
}

func TestTablesDecideMarks(t *testing.T) {
	library, err := game.OpenLibrary(game.LibraryFiles{Syzygy: testData(t, "syzygy")}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = library.Close() }()
	reviewer := review.New(game.EngineConfig{Library: library}, search.Limits{Nodes: 1}, 1)
	defer reviewer.Close()
	thrown, err := os.ReadFile(testData(t, "faults/thrown-table-win.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		string(thrown): "by the tables, that turns a win into a draw",
		`[FEN "4k3/8/3K4/3P4/8/8/8/8 b - - 0 1"] 1... Kd8 *`:                            "",
		`[FEN "k7/8/1K6/8/8/8/8/7R w - - 0 1"] 1. Kc5 *`:                                "",
		`[FEN "7k/8/5K2/7P/8/3B4/8/8 w - - 0 60"] 60. Kg6 Kg8 61. h6 Kh8 62. Be4 Kg8 *`: "",
	} {
		for done := range reviewer.File(t.Context(), reader(text), func() {}) {
			v := done.Report.Moves[len(done.Report.Moves)-1]
			if !strings.HasPrefix(v.Remark, want) || (v.Mark == pgn.Blunder) != (want != "") || want == "" && v.Accuracy != 100 {
				t.Errorf("%s: %v %s", text, v.Mark, v.Remark)
			}
		}
	}
}
