package main

import (
	"errors"
	"strings"
	"testing"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left on device") }

func TestLostOutputFailsEveryCommand(t *testing.T) {
	t.Setenv(asEngine, "1")
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"", "--help", "version", "perft 1", "perft --divide 1", "go depth 1", "play",
		"suite --variant mobius --depth 1", "match -each depth=1 -rounds 1 -maxmoves 2",
	} {
		var stderr strings.Builder
		status := run(console{stdin: strings.NewReader("isready\n"), stdout: fullDisk{}, stderr: &stderr}, strings.Fields(line))
		if status != 2 || strings.Count(stderr.String(), "no space left") != 1 {
			t.Errorf("%q: status %d, %q", line, status, &stderr)
		}
	}
}
