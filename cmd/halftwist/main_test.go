package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// commandLine runs the program and returns its status, stdout and stderr.
func commandLine(input string, args ...string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	status = run(console{stdin: strings.NewReader(input), stdout: &out, stderr: &errOut}, args)
	return status, out.String(), errOut.String()
}

func commands() (all []command) {
	for _, g := range groups() {
		all = append(all, g.commands...)
	}
	return all
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	_, overview, _ := commandLine("", "--help")
	for _, c := range commands() {
		status, help, _ := commandLine("", c.name, "--help")
		if status != 0 || !strings.Contains(help, "Examples:") || !strings.Contains(overview, "  "+c.name+" ") {
			t.Errorf("%s --help: status %d:\n%s", c.name, status, help)
		}
	}
}

func TestSpeaksUCIWhenStartedBare(t *testing.T) {
	status, stdout, stderr := commandLine("uci\n")
	if status != 0 || !strings.HasSuffix(stdout, "\nuciok\n") || stderr != "" {
		t.Errorf("status %d, stdout %q, stderr %q", status, stdout, stderr)
	}
}

func TestCommandLines(t *testing.T) {
	suite := filepath.Join(t.TempDir(), "kings.epd")
	if err := os.WriteFile(suite, []byte("7k/8/8/8/8/8/8/K7 w - - 0 1 ;D1 3 ;D2 10\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   []string
		status int
		output string // matches stdout and stderr together
	}{
		{[]string{"--version"}, 0, `^halftwist \d`},
		{[]string{"--help"}, 0, `(?s)For players:\n  play .*\n  review .*\n\nFor engine authors:\n  match `},
		{[]string{"help", "perft"}, 0, `^Usage: halftwist perft`},
		{[]string{"prft"}, 2, `unknown command "prft"`},
		{[]string{"bench", "--depth", "2"}, 0, `^\d+ nodes \d+ nps\n$`},
		{[]string{"bench", "--depth", "2", "--variant", "mobius"}, 0, `^\d+ nodes \d+ nps\n$`},
		{[]string{"bench", "--variant", "go"}, 2, `unknown variant "go"`},
		{[]string{"bench", "--fast"}, 2, `--fast.*halftwist bench --help`},
		{[]string{"perft", "3"}, 0, `^Nodes searched: 8902\n$`},
		{[]string{"perft", "--variant", "mobius", "--threads", "2", "--divide", "3"}, 0, `(?s)^a1d79: \d+\n.*Nodes searched: 4512\n`},
		{[]string{"perft"}, 2, `needs a depth`},
		{[]string{"perft", "999"}, 2, `depth 999`},
		{[]string{"perft", "--fen", "", "1"}, 2, `--fen: .*empty`},
		{[]string{"perft", "--suite", "--max-depth", "2"}, 0, `^\d+ of \d+ counts correct\n$`},
		{[]string{"perft", "--suite=" + suite, "--max-depth", "1"}, 0, `^1 of 1 counts correct\n$`},
		{[]string{"perft", "--suite", suite}, 1, `kings.epd:1: depth 2 gives 9, not 10.*\n1 of 2 counts correct`},
		{[]string{"perft", "--suite", suite, "--variant", "mobius"}, 2, `kings.epd:1: .*FEN`},
		{[]string{"perft", "--suite", "missing.epd"}, 2, `missing.epd: `},
		{[]string{"genfens 2 seed 1 book None", "quit"}, 0, `^(info string genfens .*\n){2}$`},
		{[]string{"go", "perft", "2"}, 0, `Nodes searched: 400\n`},
		{[]string{"position fen 8", "go depth 1"}, 2, `position refused`},
	} {
		status, stdout, stderr := commandLine("", c.args...)
		if status != c.status || !regexp.MustCompile(c.output).MatchString(stdout+stderr) {
			t.Errorf("%q: status %d, want %d and %s:\n%s%s", c.args, status, c.status, c.output, stdout, stderr)
		}
	}
}
