package match_test

import (
	"maps"
	"strings"
	"testing"
)

func TestAConfigGoesOnFromItsScore(t *testing.T) {
	t.Parallel()
	const line = twoFakes + "-maxmoves 30 -srand 3 -openings file=@book.pgn order=random -pgnout append=false nodes=true "
	whole, parts := newBookedArena(t), newBookedArena(t)
	want := whole.mustRun(line + "-rounds 4")
	parts.mustRun(line + "-rounds 2 -config outname=@saved.json")
	parts.mustRun("-config file=@saved.json -rounds 3")
	got := parts.mustRun("-config file=@saved.json -rounds 4")
	score := func(out string) string { return strings.Split(lastReport(out), "Endings")[0] }
	if score(got) != score(want) || !maps.Equal(parts.scoresheets(), whole.scoresheets()) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	wantAll(t, got, "Resuming after 6 finished games", "carried over 6")
	wantAll(t, parts.mustRun("-config file=@saved.json stats=false -rounds 1"), "Started game 1 of 2")
	wantAll(t, parts.mustRun(line+"-rounds 1 -config file=@saved.json discard=true"), "Started game 1 of 2")
}

func TestMatePVsAreChecked(t *testing.T) {
	t.Parallel()
	// After this opening Qh4 mates, and Qe7 does not.
	for settings, want := range map[string]string{
		"arg=score=mate_1 arg=move=d8h4":             "",
		"arg=score=mate_2 arg=move=d8h4":             "Incomplete mating PV from B in game 1",
		"arg=score=mate_2_lowerbound arg=move=d8h4":  "",
		"arg=score=mate_1 arg=move=d8e7":             "Mating PV does not end with checkmate",
		"arg=score=mate_1 arg=move=d8e7 arg=pv=a2a3": "Too long mating PV",
		"arg=score=mate_1 arg=move=d8h4 arg=pv=a2a3": "PV continues after checkmate",
		"arg=score=mate_-1_lowerbound":               "Sign mismatch in mate scores",
	} {
		a := newArena(t)
		a.write("book.pgn", "1. f3 e5 2. g4 *")
		out := a.mustRun("-fake name=A arg=score=mate_-5_upperbound -fake name=B " + settings +
			" -each depth=1 -games 1 -rounds 1 -maxmoves 1 -openings file=@book.pgn -check-mate-pvs")
		if !strings.Contains(out, want) || want == "" && strings.Contains(out, "Warning") {
			t.Errorf("%s: want %q in\n%s", settings, want, out)
		}
	}
}

func TestAnEnginesOwnBookMovesForIt(t *testing.T) {
	t.Parallel()
	a := newArena(t)
	a.write("e4.bin", "\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\x00\x01\x00\x00\x00\x00")
	a.mustRun("-fake name=A book=@e4.bin bookdepth=4 trust -fake name=B -each depth=1 -rounds 1 -maxmoves 2 -bookmode disk")
	if games := a.read("games.pgn"); strings.Count(games, "{book}") != 1 || !strings.Contains(games, "1. e4 {book}") {
		t.Errorf("got\n%s", games)
	}
}

func TestADrawOnTimeSaysWhy(t *testing.T) {
	t.Parallel()
	const line = "-fake name=A arg=fault=slow tc=0.01 -fake name=B depth=1 -games 1 -rounds 1 -openings file=@book.epd -outcomeinterval 0"
	a := newArena(t)
	a.write("book.epd", "7k/8/8/8/8/8/8/KR6 w - - 0 1\n")
	wantAll(t, a.mustRun(line), "1/2-1/2 {Draw on time: White is out of time", "Black cannot mate with a bare king}")
	wantAll(t, a.mustRun(line+" -resume"), "Endings: draw on time (no mating material) 1", `"Draw by timeout, as Black cannot mate": 1`)
}
