package match_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"halftwist/cmd/internal/match"
)

const shortMatch = "-rounds 1 -maxmoves 6 -openings file=@book.pgn "

func newBookedArena(t *testing.T) arena {
	t.Helper()
	a := newArena(t)
	a.write("book.pgn", quickBook)
	return a
}

func TestPonderingChangesNoGame(t *testing.T) {
	t.Parallel()
	plain := newBookedArena(t)
	plain.mustRun(twoFakes + shortMatch)
	for flags, want := range map[string][]string{
		// A foresees every reply, and B next to none.
		"arg=expect=2 tc=600":            {"A(0) <--- setoption name Ponder value true", "A(0) <--- go ponder depth 1 wtime", "A(0) <--- ponderhit", "B(0) <--- stop"},
		"arg=expect=2 arg=ponder=chatty": {"A(0) <--- go ponder depth 1\n"},
		"arg=expect=2 arg=ponder=hasty":  {"A(0) <--- go ponder depth 1\n"},
	} {
		a := newBookedArena(t)
		a.mustRun(twoFakes + "ponder " + flags + " " + shortMatch + "-log file=@log")
		if !maps.Equal(a.scoresheets(), plain.scoresheets()) {
			t.Errorf("%s: played\n%s", flags, a.read("games.pgn"))
		}
		wantAll(t, a.read("log"), want...)
	}
}

func TestACrashWhilePonderingLosesThatGame(t *testing.T) {
	t.Parallel()
	for _, expected := range []string{"1", "2"} { // a miss and a hit
		out := newBookedArena(t).mustRun("-fake name=A ponder arg=fault=crash arg=ply=4 arg=expect=" + expected +
			" -fake name=B arg=seed=2 -each depth=1 -games 1 " + shortMatch)
		wantAll(t, out, "0-1 {White disconnects (exit status 3)}")
	}
}

func TestWhitePOVScoresAreTurnedForBlack(t *testing.T) {
	t.Parallel()
	out := newBookedArena(t).mustRun(twoFakes + "whitepov arg=score=cp_900 -resign movecount=2 score=500 twosided=true " + shortMatch)
	wantAll(t, out, "(A vs B): 1-0 {White wins by adjudication}", "(B vs A): 1-0 {White wins by adjudication}")
}

func TestTablesEndGames(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(os.Getenv("HALFTWIST_TESTDATA"), "syzygy")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("HALFTWIST_TESTDATA has no syzygy folder")
	}
	const won, drawn, unjudged = "1-0 {White wins by adjudication: SyzygyTB}", "{Draw by adjudication: SyzygyTB}", "{Draw by adjudication}"
	for flags, want := range map[string][2]string{
		"":                       {won, drawn},
		"-tbadjudicate WIN_LOSS": {won, unjudged},
		"-tbadjudicate DRAW":     {unjudged, drawn},
		"-tbpieces 3":            {won, unjudged},
	} {
		a := newArena(t)
		a.write("book.epd", "7k/8/8/8/8/8/8/KR6 b - - 0 1\n5nk1/8/8/8/8/8/8/KN6 w - - 0 1\n")
		out := a.mustRun(twoFakes + "-games 1 -rounds 2 -maxmoves 1 -openings file=@book.epd -tb " + folder + " " + flags)
		first, second, _ := strings.Cut(out, "Started game 2")
		wantAll(t, first, want[0])
		wantAll(t, second, want[1])
	}
}

func TestMobiusTablesEndGames(t *testing.T) {
	t.Parallel()
	a := newArena(t)
	a.write("book.epd", strings.Repeat("4/", 68)+"4/3Q/k3/4/K3/"+strings.Repeat("4/", 6)+"4 w - - 0 1\n")
	line := twoFakes + "-variant mobius -rounds 1 -openings file=@book.epd -tb @"
	out := a.mustRun(line)
	wantAll(t, out, "by adjudication: tables}")
	if again := a.mustRun(line + " -resume"); lastReport(again) != lastReport(out) {
		t.Errorf("read back as\n%s\nnot\n%s", again, out)
	}
}

func TestEPDOutHasEachRunnersForm(t *testing.T) {
	t.Parallel()
	const line = twoFakes + "-games 1 -rounds 1 -openings file=@mate.pgn -epdout "
	const mate = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - "
	a := newArena(t)
	a.write("mate.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n")
	a.write("out.epd", "cut sho")
	a.mustRun(line + "file=@out.epd")
	a.mustRun(line + "@out.epd")
	if got := a.read("out.epd"); got != "cut sho\n"+mate+"hmvc 1; fmvn 3;\n"+mate+"1 3\n" {
		t.Errorf("got %q", got)
	}
	if a.mustRun(line + "file=@out.epd append=false"); strings.Count(a.read("out.epd"), "\n") != 1 {
		t.Errorf("got %q", a.read("out.epd"))
	}
}

func TestCuteChessOutput(t *testing.T) {
	t.Parallel()
	out := newBookedArena(t).mustRun("-fake name=A -fake name=B arg=score=cp_-900 -each depth=1 -resign score=500 -openings file=@book.pgn " +
		"-games 3 -rounds 1 -output format=cutechess -scoreinterval 2 -outcomeinterval 0 -sprt elo0=0 elo1=5")
	wantAll(t, out, `Started game 2 of 3 (B vs A)
Finished game 2 (B vs A): 0-1 {Black wins by adjudication}
Score of A vs B: 2 - 0 - 0  [1.000] 2
Started game 3 of 3 (A vs B)
Finished game 3 (A vs B): 1-0 {White wins by adjudication}
Score of A vs B: 3 - 0 - 0  [1.000] 3
Elo difference: `, "\nSPRT: llr 0.0", `lbound -2.94, ubound 2.94
Player: A
   "Win: Black wins by adjudication": 1
   "Win: White wins by adjudication": 2
Player: B
   "Loss: Black wins by adjudication": 1
`)
}

func TestStrictStopsAtAnyWarning(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"option.Bogus=1":    `no option "Bogus"`,
		"arg=fault=illegal": "A forfeited game 1",
		"arg=pv=a1a1":       `has the illegal move "a1a1", in the position rnbqkbnr/pppp1ppp/`,
	} {
		out, err := newBookedArena(t).run(twoFakes + flags + " -strict " + shortMatch)
		if !errors.Is(err, match.ErrStopped) || !strings.Contains(err.Error(), "-strict") || strings.Contains(out, "game 2") {
			t.Errorf("%s: got %v after\n%s", flags, err, out)
		}
		wantAll(t, out, want)
	}
	newBookedArena(t).mustRun(twoFakes + "-strict " + shortMatch)
}

func TestDebugAllAndStderr(t *testing.T) {
	t.Parallel()
	a := newBookedArena(t)
	a.write("err.log", "earlier\n")
	wantAll(t, a.mustRun(twoFakes+"arg=fault=crash stderr=@err.log -debug all -recover "+shortMatch), "B(0) <--- debug on\n")
	if got := a.read("err.log"); got != "earlier\nout of cheese\nout of cheese\n" {
		t.Errorf("got %q", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestOutputThatIsLostStopsTheMatch(t *testing.T) {
	t.Parallel()
	a := newBookedArena(t)
	if err := match.Run(t.Context(), a.arguments(twoFakes+shortMatch), match.Options{Stdout: fullDisk{}}); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("stdout: got %v", err)
	}
	if runtime.GOOS != "linux" {
		return
	}
	for _, flags := range []string{"-log file=/dev/full", "-epdout /dev/full", "-pgnout /dev/full", "-each arg=fault=crash stderr=/dev/full -recover"} {
		if _, err := a.run(twoFakes + shortMatch + flags); err == nil || !strings.Contains(err.Error(), "/dev/full: no space left") {
			t.Errorf("%s: got %v", flags, err)
		}
	}
}
