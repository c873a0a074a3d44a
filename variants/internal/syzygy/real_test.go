package syzygy

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

// realTables opens the published tables of three and four pieces.
func realTables(t testing.TB) (tables *Tables, folder string) {
	t.Helper()
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("HALFTWIST_TESTDATA is not set")
	}
	folder = filepath.Join(data, "syzygy")
	tables, warnings := open(t, folder)
	if len(*warnings) > 0 {
		t.Fatal(*warnings)
	}
	return tables, folder
}

func TestKnownEndings(t *testing.T) {
	tables, folder := realTables(t)
	text, err := os.ReadFile(filepath.Join(folder, "endgame.epd"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		fen, operations, _ := strings.Cut(line, "wdl_table")
		var stored, wdl result
		var dtz int
		if _, err := fmt.Sscanf(operations, " %d; wdl %d; dtz %d;", &stored, &wdl, &dtz); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		b := board(t, fen+"0 1")
		if got, _ := tables.file(materialOf(b), resultFile).result(b, materialOf(b)); got != stored {
			t.Errorf("%s: stored result %d, want %d", fen, got, stored)
		}
		if got, ok := tables.Probe(b); !ok || got != tables.verdict(wdl) {
			t.Errorf("%s: got %+v, %t, want result %d", fen, got, ok, wdl)
		}
		if got, ok := tables.distance(b, true); !ok || got != dtz {
			t.Errorf("%s: distance %d, %t, want %d", fen, got, ok, dtz)
		}
	}
}

func bestMoves(t *testing.T, tables *Tables, b *standard.Board) []eval.RankedMove {
	t.Helper()
	moves := rootMoves(b)
	if !tables.RankMoves(b, moves) {
		t.Fatalf("%s is not covered", b.FEN())
	}
	top := slices.MaxFunc(moves, func(a, b eval.RankedMove) int { return cmp.Compare(a.Rank, b.Rank) }).Rank
	return slices.DeleteFunc(moves, func(m eval.RankedMove) bool { return m.Rank < top })
}

// A result must be the best of its moves' results, in every ending and also
// straight after a double step.
func TestResultsAgreeWithTheirMoves(t *testing.T) {
	tables, _ := realTables(t)
	random := rand.New(rand.NewPCG(5, 6))
	check := func(b *standard.Board) {
		if got, ok := tables.Probe(b); b.HasMoves() && (!ok || got != bestMoves(t, tables, b)[0].Verdict) {
			t.Errorf("%s: %+v, %t, but the best move gives %+v", b.FEN(), got, ok, bestMoves(t, tables, b)[0].Verdict)
		}
	}
	const others = "QRBNPqrbnp"
	for i := range len(others) * len(others) * 4 {
		check(randomBoard(random, "Kk"+string(others[i%10])+string(others[i/10%10]), 0))
	}
	for found := 0; found < 100; {
		b := randomBoard(random, "KkPp", 0)
		for _, move := range position.LegalMoves(b) {
			position.Play(b, move)
			if _, ok := b.EnPassant(); ok {
				found++
				check(b)
			}
			b.Unmake(move)
		}
	}
}

// However the search chooses among the best ranks, and whatever the clock, a
// game must end as the first verdict said.
func TestAnyBestMoveKeepsThePromise(t *testing.T) {
	tables, _ := realTables(t)
	random := rand.New(rand.NewPCG(7, 8))
	for _, pieces := range []string{"KQkr", "KBNk", "kbbK", "KRk", "KPk", "KPkp", "krKN", "KRkp"} {
		for range 6 {
			b := randomBoard(random, pieces, random.IntN(2)*random.IntN(95))
			if b.HasMoves() {
				checkPromise(t, tables, b, random)
			}
		}
	}
}

func checkPromise(t *testing.T, tables *Tables, b *standard.Board, random *rand.Rand) {
	t.Helper()
	fen, mover, promised := b.FEN(), b.State().Turn, bestMoves(t, tables, b)[0]
	for !position.Judge(b).Over() {
		best := bestMoves(t, tables, b)
		position.Play(b, best[random.IntN(len(best))].Move)
	}
	if got := position.Judge(b); got.ShareOf(mover) != promised.Verdict.Share {
		t.Errorf("%s: promised %+v, but ended %+v at %s", fen, promised.Verdict, got, b.FEN())
	}
}

func TestRootChoices(t *testing.T) {
	tables, _ := realTables(t)
	won, drawn := eval.Verdict{Share: position.Win}, eval.Verdict{Share: position.Draw}
	for _, c := range []struct {
		why, fen, played, want string
		verdict                eval.Verdict
	}{
		{"mate outranks the clock", "7k/8/6K1/8/8/8/8/R7 w - - 99 90", "", "a1a8", won},
		{"just in time", "6k1/8/5K2/8/8/8/8/7R w - - 97 90", "", "h1h2 h1h3 h1h4 h1h5 h1h6", won},
		{"only a pawn move is in time", "7k/8/8/8/8/8/P7/K7 w - - 99 90", "", "a2a3 a2a4", won},
		{"the loser repeats", "7k/8/8/8/8/8/8/KR6 w - - 0 1", "b1c1 h8g8 c1b1 g8h8 b1c1 h8g8 c1b1", "g8h8", drawn},
		{"after a repetition, the fastest", "7k/8/6K1/8/8/8/8/R7 w - - 0 1", "a1b1 h8g8 b1a1 g8h8", "a1a8", won},
		{"lost moves are left to the search", "7k/8/8/6K1/8/8/8/R7 b - - 0 1", "", "h8g7 h8g8 h8h7", eval.Verdict{}},
		{"so are drawn ones", "7k/8/8/7P/8/8/8/K7 b - - 0 1", "", "h8g7 h8g8 h8h7", drawn},
	} {
		b := board(t, c.fen, strings.Fields(c.played)...)
		best := bestMoves(t, tables, b)
		var got []string
		for _, m := range best {
			got = append(got, b.FormatMove(m.Move))
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want || best[0].Verdict != c.verdict {
			t.Errorf("%s: %s with %+v, want %s with %+v", c.why, got, best[0].Verdict, c.want, c.verdict)
		}
	}
	late := board(t, "8/8/8/4k3/8/8/8/KR6 w - - 90 90")
	if got := bestMoves(t, tables, late)[0].Verdict; got != (eval.Verdict{Share: position.Draw, Edge: 1}) {
		t.Errorf("a win that comes too late: %+v", got)
	}
}

func BenchmarkProbe(b *testing.B) {
	tables, _ := realTables(b)
	random := rand.New(rand.NewPCG(9, 10))
	var boards []position.Position
	for i := range 1024 {
		boards = append(boards, randomBoard(random, [...]string{"KQkr", "KRkp", "KPkp", "KRkn"}[i%4], 0).Clone())
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		tables.Probe(boards[i%len(boards)])
	}
}

// With the clock set so that the stored distance just fits, a win is claimed only
// if it is in time, and nearly every one that is in time is claimed.
func TestAWinThatHangsOnOnePly(t *testing.T) {
	tables, _ := realTables(t)
	random := rand.New(rand.NewPCG(11, 12))
	var inTime, claimed, late int
	for _, pieces := range []string{"KRk", "KQkr", "kbbK", "KRkp", "KQkp", "KPkp", "KRkr", "KQkq", "KPPk", "KRNk", "krKN"} {
		for tried := 0; tried < 12; {
			b := randomBoard(random, pieces, 0)
			d, _ := tables.distance(b, true)
			left := max(d, -d)
			if left < 2 || left > 10 {
				continue
			}
			tried++
			fields := strings.Fields(b.FEN())
			b = board(t, fmt.Sprint(strings.Join(fields[:4], " "), " ", fiftyMoves-left, " 90"))
			whole := settler{tables: tables, budget: 1 << 30, inTime: map[uint64]bool{}}
			want, _ := whole.position(b, left, d > 0)
			best := bestMoves(t, tables, b)[0]
			if best.Verdict.Share != position.Draw {
				if claimed++; !want || max(best.DTZ, -best.DTZ) > left {
					t.Errorf("%s: %+v is a ply too late", b.FEN(), best)
				}
			}
			if !want {
				late++
			} else if inTime++; best.Verdict.Share != position.Draw {
				checkPromise(t, tables, b, random)
			}
		}
	}
	if late < 10 || claimed < inTime*9/10 {
		t.Errorf("%d wins are late, and %d of the %d others are claimed", late, claimed, inTime)
	}
}
