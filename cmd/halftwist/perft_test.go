package main

import (
	"os"
	"strings"
	"testing"
)

func TestPerftMovesAndEngine(t *testing.T) {
	t.Setenv(asEngine, "1")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"--moves", "e2e4 a6, e4e5 d5", "--divide", "1"}, 0, "e5d6: 1\n"},
		{[]string{"--moves", "e2e4 e2e4", "1"}, 2, `--moves: move 2, "e2e4"`},
		{[]string{"--engine", os.Args[0], "--variant", "mobius", "--moves", "b3b5", "2"}, 0, "The engine agrees"},
		{[]string{"--engine", os.Args[0], "--variant", "chess960", "--suite", "--max-depth", "1"}, 0, "counts correct"},
		{[]string{"--engine", "no-such-engine", "1"}, 2, "cannot start the engine"},
	} {
		status, stdout, stderr := commandLine("", append([]string{"perft"}, c.args...)...)
		if status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%q: status %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
}
