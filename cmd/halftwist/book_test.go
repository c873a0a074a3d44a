package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"halftwist/internal/safefile"
)

func TestBookCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("games.pgn", []byte("1. e4 *"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   string
		status int
		output string
	}{
		{"book", 0, `(?s)b5, c79 .*White scored: \d+\.\d% ± `},
		{"book --moves 1.c79", 0, `Black scored`},
		{"book --moves 1.e4", 2, `--moves: cannot play e4`},
		{"book --positions 9", 2, `name a file`},
		{"book --positions 0 new.book", 2, `from 1 to 1,000,000`},
		{"book new.book", 2, `cannot open the book.*new.book`},
		{"book --positions 9 games.pgn", 2, `games.pgn: it is not a Möbius book`},
		{"book --positions 1 --nodes 100 --game-nodes 0 missing/new.book", 2, `missing`},
		{"book --positions 1 --nodes 200 --game-nodes 1 new.book", 0, `(?s)^Positions: 1, searched for 200 .*Games: 1, at 1 nodes`},
		{"book --moves b5 new.book", 0, `not in the book`},
		{"book --positions 2 --nodes 300 new.book", 2, `begun with --nodes 200 --game-nodes 1`},
		{"book --positions 2 --threads 2 new.book", 0, `(?s)^Positions: 9, searched for 200 .*Games: 9,`},
	} {
		status, stdout, stderr := commandLine("", strings.Fields(c.args)...)
		if status != c.status || !regexp.MustCompile(c.output).MatchString(stdout+stderr) {
			t.Errorf("%s: status %d, want %d and %s:\n%s%s", c.args, status, c.status, c.output, stdout, stderr)
		}
	}
}

func TestABookThatIsGrowingIsOnlyShown(t *testing.T) {
	t.Chdir(t.TempDir())
	const grow = "book --nodes 100 --game-nodes 0 shared.book --positions "
	if status, _, stderr := commandLine("", strings.Fields(grow+"1")...); status != 0 {
		t.Fatal(stderr)
	}
	firstRun, err := safefile.Claim("shared.book", safefile.Replace)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = firstRun.Close() }()
	if status, _, stderr := commandLine("", strings.Fields(grow+"2")...); status != 2 || !strings.Contains(stderr, safefile.ErrInUse.Error()) {
		t.Errorf("a second run: status %d, %q", status, stderr)
	}
	if _, stdout, stderr := commandLine("", "book", "shared.book"); !strings.HasPrefix(stdout, "Positions: 1,") {
		t.Errorf("afterwards: %s%s", stdout, stderr)
	}
}
