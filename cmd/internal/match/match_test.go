package match_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"halftwist/cmd/internal/match"
	"halftwist/position"
)

const (
	twoFakes = "-fake name=A arg=seed=1 -fake name=B arg=seed=2 -each depth=1 "
	// quickBook spares a test the searches behind random openings.
	quickBook = "1. e4 e5 *\n1. d4 d5 *\n1. c4 c5 *\n1. Nf3 Nf6 *\n"
)

func TestEveryFaultLosesTheGameAndSaysWhy(t *testing.T) {
	t.Parallel()
	// These mostly wait, so they all run at once, however few the processors.
	var running sync.WaitGroup
	defer running.Wait()
	for _, test := range []struct{ name, engine, flags, termination, reason string }{
		{"crash", "arg=fault=crash depth=1", "", "abandoned", "disconnects (exit status 3)"},
		{"flood", "arg=fault=flood depth=1", "", "rules infraction", "floods its output"},
		{"illegal move", "arg=fault=illegal depth=1", "", "illegal move", `makes an illegal move: "a1a1)"`},
		{"no move", "arg=fault=none depth=1", "", "illegal move", "it gave no move"},
		{"overrun", "arg=fault=slow tc=0.1", "", "time forfeit", "ms overrun)"},
		{"overrun of st", "arg=fault=slow st=0.05 timemargin=50", "", "time forfeit", "ms overrun)"},
		{"hang on a clock", "arg=fault=hang tc=0.1", "", "time forfeit", "no move after"},
		{"hang with no clock", "arg=fault=hang depth=1", "-ping-ms 2000", "stalled connection", "connection stalls"},
		{"ignored go", "arg=fault=ignore depth=1", "-ping-ms 2000", "stalled connection", "connection stalls"},
	} {
		check := func(t *testing.T) {
			a := newArena(t)
			a.write("book.pgn", quickBook)
			out := a.mustRun("-fake name=Bad " + test.engine + " -fake name=Good depth=1 -rounds 1 -recover -openings file=@book.pgn " + test.flags)
			wantAll(t, out, "Wins: 0, Losses: 2", "Bad lost every game", "Forfeits by Bad:")
			for i, game := range a.games() {
				culprit := position.Color(i).String()
				wantAll(t, game.Moves[len(game.Moves)-1].Comment, ", "+culprit, test.reason)
				if game.Result != []string{"0-1", "1-0"}[i] || game.Tag("Termination") != test.termination {
					t.Errorf("game %d ended %s by %q", i+1, game.Result, game.Tag("Termination"))
				}
			}
			again := a.mustRun("-fake name=Bad " + test.engine + " -fake name=Good depth=1 -rounds 1 -resume -openings file=@book.pgn")
			if lastReport(again) != lastReport(out) {
				t.Errorf("read back as\n%s\nnot\n%s", lastReport(again), lastReport(out))
			}
		}
		running.Go(func() { t.Run(test.name, check) })
	}
}

func TestACrashEndsTheMatchUnlessItIsToRecover(t *testing.T) {
	a := newArena(t)
	out, err := a.run("-fake name=Bad arg=fault=crash arg=ply=12 -fake name=Good -each depth=1 -srand 1")
	if !errors.Is(err, match.ErrStopped) || !strings.Contains(err.Error(), "-recover") || len(a.games()) != 1 {
		t.Errorf("got %v and %d games", err, len(a.games()))
	}
	wantAll(t, out, "out of cheese", "Games: 1, Wins: 0, Losses: 1", "no pair is complete")
}

func TestAMarginForgivesAnOverrun(t *testing.T) {
	out := newArena(t).mustRun("-fake arg=fault=slow st=0.01 timemargin=60000 -fake depth=1 -maxmoves 1 -rounds 1 -games 1 -srand 1")
	wantAll(t, out, "Draw by adjudication", "every game was drawn")
}

func TestAMobiusStalemateScoresThreeQuarters(t *testing.T) {
	a := newArena(t)
	// The black king on a10 has no move once the queen reaches c11.
	a.write("book.epd", strings.Repeat("4/", 68)+"4/3Q/k3/4/K3/"+strings.Repeat("4/", 6)+"4 w - - 0 1\n")
	out := a.mustRun("-variant mobius -fake name=A -fake name=B -each depth=1 arg=move=d11c11 -openings file=@book.epd -rounds 1 -games 3 -repeat")
	wantAll(t, out, "(A vs B): 3/4-1/4 {White gives stalemate", "Points: 1.75 (58.33 %)", "Stalemates: 2 given (3/4 each), 1 suffered",
		"[0, 0, 0, 0, 1, 0, 0, 0, 0]", "Endings: stalemate 3")
	wantAll(t, a.read("games.pgn"), `[Variant "mobius"]`, `[Result "3/4-1/4"]`)
}

func TestGamesReadBackToTheirEndings(t *testing.T) {
	for _, variant := range []string{"standard", "fischerandom", "mobius"} {
		t.Run(variant, func(t *testing.T) {
			t.Parallel()
			a := newArena(t)
			a.mustRun(twoFakes + "-srand 5 -rounds 2 -concurrency 2 -force-concurrency -pgnout nodes=true pv=true -variant " + variant)
			games := a.games()
			for _, game := range games {
				if outcome := position.Judge(game.Final()); !outcome.Over() || outcome.Result() != game.Result {
					t.Errorf("game %s is saved as %s, and its moves give %s", game.Tag("MatchGame"), game.Result, outcome.Result())
				}
			}
			if distinct := slices.Compact(slices.Sorted(maps.Values(a.scoresheets()))); len(distinct) != 4 {
				t.Errorf("%d distinct games", len(distinct))
			}
			if variant != "mobius" {
				checkWithPGNExtract(t, a.path("games.pgn"), len(games))
			}
		})
	}
}

func checkWithPGNExtract(t *testing.T, path string, games int) {
	t.Helper()
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		program, err = exec.LookPath("/usr/games/pgn-extract")
	}
	if err != nil {
		t.Skip("pgn-extract is not installed")
	}
	var complaints strings.Builder
	cmd := exec.Command(program, "-s", path)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 || strings.Count(string(out), "[Event ") != games {
		t.Errorf("pgn-extract: %v, %s", err, complaints.String())
	}
}

func TestAnSPRTStopsAtItsBound(t *testing.T) {
	a := newArena(t)
	a.write("book.pgn", quickBook)
	line := "-fake name=A arg=score=cp_900 -fake name=B arg=score=cp_-900 -each depth=1 -resign movecount=2 score=500 twosided=true " +
		"-sprt elo0=0 elo1=100 model=logistic -rounds 1000 -openings file=@book.pgn"
	// Each won pair adds ln(0.640/0.5) = 0.247 to the LLR, so the twelfth passes 2.944.
	want := []string{"A won every game", "Ptnml(0-2): [0, 0, 0, 0, 12]", "LLR: 2.96", "H1 was accepted", "Endings: adjudicated win 24"}
	wantAll(t, a.mustRun(line), want...)
	wantAll(t, a.mustRun(line+" -resume"), want...)
}

func TestTournaments(t *testing.T) {
	for flags, want := range map[string]string{
		"":                     "A-B B-A A-C C-A B-C C-B",
		"-tournament gauntlet": "A-B B-A A-C C-A",
		"-tournament pyramid":  "B-A A-B C-A A-C C-B B-C",
	} {
		a := newArena(t)
		a.write("book.pgn", quickBook)
		out := a.mustRun(twoFakes + "-fake name=C restart=on -rounds 1 -maxmoves 2 -openings file=@book.pgn " + flags)
		var played []string
		for _, game := range a.games() {
			played = append(played, game.Tag("White")+"-"+game.Tag("Black"))
		}
		if got := strings.Join(played, " "); got != want {
			t.Errorf("%q: played %s", flags, got)
		}
		wantAll(t, strings.Join(strings.Fields(out), " "), "Rank Name Elo", "1 A 0.00 ", " 4 50.0% 100.0% [0, 0, 2, 0, 0]")
	}
}

func TestEnginesAreToldTheirOptionsAndClocks(t *testing.T) {
	a := newArena(t)
	a.write("book.pgn", quickBook)
	out := a.mustRun("-fake name=A tc=2/600+1 option.hash=4 option.Bogus=1 -fake name=B nodes=7 initstr=hello " +
		"-games 1 -rounds 1 -maxmoves 3 -openings file=@book.pgn plies=1 -log file=@log")
	wantAll(t, out, `Warning: A: the engine has no option "Bogus"`, "(2/600+1 - 7 nodes, no Threads option, 4MB - 1MB, book.pgn)")
	wantAll(t, a.read("log"), "A(0) <--- setoption name Hash value 4\n", "B(0) <--- hello\n", "B(0) <--- position startpos moves e2e4\n",
		"B(0) <--- go nodes 7\n", "A(0) <--- go wtime 601000 winc 1000 movestogo 2\n", "movestogo 1\n")
}

func TestBadInputIsRefusedBeforeAnyGame(t *testing.T) {
	for line, want := range map[string]string{
		"-engine cmd=halftwist-absent -fake":                 "cannot start halftwist-absent",
		twoFakes + "-openings file=@absent.epd":              "absent.epd",
		twoFakes + "-openings file=@bad.pgn":                 "bad.pgn:2: move 1 for White",
		twoFakes + "-openings file=@bad.pgn -variant mobius": "bad.pgn:1:",
		twoFakes + "-resume":                                 "nothing to resume",
		twoFakes + "-openings file=@ok.pgn -pgnout @ok.pgn":  "is the opening book",
		twoFakes + "-pgnout @absent/games.pgn":               "cannot save the games",
	} {
		a := newArena(t)
		a.write("bad.pgn", "1. e4 *\n1. e5 *\n")
		a.write("ok.pgn", quickBook)
		_, err := a.run(line)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, match.ErrStopped) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
		if _, err := os.Stat(a.path("games.pgn")); err == nil {
			t.Errorf("%s: a PGN file was made", line)
		}
	}
}

func ExampleRun() {
	fake := "cmd=" + os.Args[0] + " fake-engine"
	var out strings.Builder
	err := match.Run(context.Background(), []string{
		"-engine", fake, "name=New", "-engine", fake, "name=Old", "-each", "depth=1",
		"-rounds", "1", "-maxmoves", "2", "-srand", "1", "-pgnout", os.DevNull,
	}, match.Options{Stdout: &out})
	fmt.Println(err)
	fmt.Print(lastReport(out.String()))
	// Output:
	// <nil>
	// Results of New vs Old (1 plies, no Threads option, 1MB):
	// Elo: 0.00 +/- 0.00, nElo: n/a (the error is unknown, as every game was drawn)
	// LOS: n/a, DrawRatio: 100.00 %, PairsRatio: n/a
	// Games: 2, Wins: 0, Losses: 0, Draws: 2, Points: 1.0 (50.00 %)
	// Ptnml(0-2): [0, 0, 1, 0, 0], WL/DD Ratio: 0.00
	// Endings: adjudicated draw 2
}
