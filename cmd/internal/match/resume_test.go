package match_test

import (
	"bufio"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// background starts a match as a process of its own.
func (a arena) background(line string) (*exec.Cmd, *bufio.Scanner) {
	a.t.Helper()
	cmd := exec.CommandContext(a.t.Context(), os.Args[0], append([]string{runnerArgument}, a.arguments(line)...)...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		a.t.Fatal(err)
	}
	return cmd, bufio.NewScanner(out)
}

func awaitGames(t *testing.T, lines *bufio.Scanner, games int) {
	t.Helper()
	for games > 0 {
		if !lines.Scan() {
			t.Fatal("the match ended early")
		}
		if strings.HasPrefix(lines.Text(), "Finished game") {
			games--
		}
	}
}

func TestAKilledMatchResumesToTheSameGames(t *testing.T) {
	t.Parallel()
	// The seed is left to chance, so the resumed match must find it in the file.
	const line = twoFakes + "-rounds 12 -maxmoves 20 -concurrency 3 -force-concurrency -wait 20 -pgnout append=false"
	killed := newArena(t)
	cmd, lines := killed.background(line)
	awaitGames(t, lines, 3)
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	out := killed.mustRun(line + " -resume")

	whole := newArena(t)
	seed := strings.Split(killed.games()[0].Tag("MatchId"), "-")[2]
	want := whole.mustRun(line + " -srand " + seed)
	if sheets := killed.scoresheets(); len(sheets) != 24 || !maps.Equal(sheets, whole.scoresheets()) || lastReport(out) != lastReport(want) {
		t.Errorf("resumed to %d games and\n%s\nwant\n%s", len(sheets), out, lastReport(want))
	}
}

func TestResumeAfterAWriteCutShort(t *testing.T) {
	t.Parallel()
	const line = twoFakes + "-rounds 1 -maxmoves 2 -openings file=@book.pgn"
	const foreign = "[Event \"someone else's\"]\n\n1. a4 *"
	a := newArena(t)
	a.write("book.pgn", quickBook)
	a.write("games.pgn", foreign)
	a.mustRun(line)
	text, want := a.read("games.pgn"), a.scoresheets()
	last := strings.LastIndex(text, "[Event ")
	for _, cut := range []int{
		last - 2, last, last + 3, last + 40, strings.LastIndex(text, "[MatchGame") + 11, strings.LastIndex(text, "1. e4"),
		strings.LastIndex(text, "{"), strings.LastIndex(text, "{") + 3, len(text) - len("-1/2\n\n"), len(text) - 2,
	} {
		a.write("games.pgn", text[:cut])
		wantAll(t, a.mustRun(line+" -resume"), "Games: 2,")
		if !maps.Equal(a.scoresheets(), want) {
			t.Errorf("cut at %q:\n%s", text[cut-10:cut], a.read("games.pgn"))
		}
	}
}

func TestResumeTakesOnlyTheLatestRunOfTheSameMatch(t *testing.T) {
	t.Parallel()
	const line = twoFakes + "-maxmoves 2 -openings file=@book.pgn"
	a := newArena(t)
	a.write("book.pgn", quickBook)
	a.mustRun(line + " -rounds 3")
	a.mustRun(line + " -rounds 2")
	a.mustRun(line + " -rounds 1 -each option.Hash=2")
	wantAll(t, a.mustRun(line+" -rounds 3 -resume"), "Resuming after 4 finished games", "Games: 6,")

	for flags, want := range map[string]string{
		" -rounds 1 -resume":               "raise -rounds",
		" -rounds 3 -resume -each depth=2": "of a match with other",
	} {
		if _, err := a.run(line + flags); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", flags, err)
		}
	}
	a.write("book.pgn", "1. a3 *")
	if _, err := a.run(line + " -rounds 3 -resume"); err == nil {
		t.Error("resumed with another book")
	}
}

func TestAFileInUseIsSharedOnlyByNewMatches(t *testing.T) {
	t.Parallel()
	const line = twoFakes + "-maxmoves 2 -openings file=@book.pgn -rounds "
	for running, mayShare := range map[string]bool{"": true, "-resume": false} {
		a := newBookedArena(t)
		a.mustRun(line + "1")
		cmd, lines := a.background(line + "2 -wait 600000 " + running)
		awaitGames(t, lines, 1)
		for flags, allowed := range map[string]bool{"2 -resume": false, "1 -pgnout append=false": false, "1": mayShare} {
			if _, err := a.run(line + flags); allowed != (err == nil) || !allowed && !strings.Contains(err.Error(), "another halftwist") {
				t.Errorf("%q beside %q: got %v", flags, running, err)
			}
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		wantAll(t, a.mustRun(line+"2 -resume"), "Games: 4,")
	}
}

func TestANewMatchIsNotSwallowedByACutGame(t *testing.T) {
	t.Parallel()
	const line = twoFakes + "-rounds 1 -maxmoves 2 -openings file=@book.pgn"
	a := newBookedArena(t)
	a.mustRun(line)
	text := a.read("games.pgn")
	for _, cut := range []int{strings.LastIndex(text, "{") + 3, strings.LastIndex(text, "[White ") + 8, strings.LastIndex(text, "1. e4")} {
		a.write("games.pgn", text[:cut])
		if wantAll(t, a.mustRun(line), "was cut short, and is removed"); len(a.games()) != 3 {
			t.Errorf("cut at %q:\n%s", text[cut-10:cut], a.read("games.pgn"))
		}
	}
	// Another program's game is not ours to remove.
	const tags = "[Event \"a {b\"]\r\n\r\n"
	for foreign, want := range map[string]string{
		text + tags + "1. e4 {+0.3":      "a comment",
		tags + "1. e4 {ends 1-0\n":       "a comment",
		tags + "1. e4 (1. d4":            "a variation",
		tags:                             "a game's tags",
		tags + "1. e4 *\n\n[Event \"cut": "a game's tags",
	} {
		a.write("games.pgn", foreign)
		if _, err := a.run(line); err == nil || !strings.Contains(err.Error(), "in the middle of "+want) || a.read("games.pgn") != foreign {
			t.Errorf("after %q: got %v", foreign, err)
		}
	}
	a.write("games.pgn", tags+"1. e4 {[%clk 0:01] :-(} (1. d4) ; {\r\n *")
	if a.mustRun(line); len(a.games()) != 3 {
		t.Errorf("got\n%s", a.read("games.pgn"))
	}
}
