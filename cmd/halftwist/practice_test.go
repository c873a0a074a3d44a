package main

import (
	"os"
	"strings"
	"testing"
)

func TestPracticeDrillsAFileAndKeepsProgress(t *testing.T) {
	t.Chdir(t.TempDir())
	const puzzles = `q3k3/7p/8/3N4/8/8/5PPP/6K1 w - - bm Nc7+; id "one` + "\x07" + `"; c0 "theme: fork";
6k1/5ppp/8/8/8/8/8/RR4K1 w - - bm Ra8#; id "two";
`
	if err := os.WriteFile("p.epd", []byte(puzzles), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		input, args string
		status      int
		want        []string
	}{
		{"Ke5\nKh1\nhint\nhint\nd5c7\nRb8\n", "p.epd", 0, []string{
			"White to play", "Cannot play Ke5", "mate in 1 with Qa1#", "fork", "Move the knight on d5", "Nc7+ is right",
			"From two", "as good as Ra8#", "From one", "Solved 1, missed 1",
		}},
		{"Nc7\n", "", 0, []string{"From one", "(1 waiting", "Solved 1, missed 0", "No puzzle is due until"}},
		{"", "--export out.json", 0, []string{"Wrote 2 puzzles"}},
		{"", "--export out.json", 2, []string{"--force"}},
		{"", "--export progress.json --force", 2, []string{"the progress"}},
		{"", "--progress other.json out.json p.epd", 0, []string{"No puzzle is due until"}},
		{"skip\nshow\n", "--all", 0, []string{"From one", "From two", "The answer is Ra8#", "missed 1"}},
		{"", "--progress p.epd", 2, []string{"p.epd: this is no file of progress"}},
		{"", "--variant mobius p.epd", 2, []string{"none of those puzzles is of mobius"}},
		{"show\nquit\n", "--variant mobius", 0, []string{"starter set", " 41 ", "The answer is"}},
	} {
		args := append([]string{"practice", "--progress", "progress.json"}, strings.Fields(c.args)...)
		status, stdout, stderr := commandLine(c.input, args...)
		rest := stdout + stderr
		for _, want := range c.want {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found || status != c.status || strings.Contains(stdout, "\x07") {
				t.Fatalf("%s: status %d, and %q is not in its place in:\n%s%s", c.args, status, want, stdout, stderr)
			}
		}
	}
}
