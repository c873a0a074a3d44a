package main

import (
	"strings"
	"testing"
)

func TestBenchTakesStockfishsArguments(t *testing.T) {
	nodes := func(line string) string {
		_, stdout, stderr := commandLine("", strings.Fields("bench "+line)...)
		count, _, _ := strings.Cut(stdout, " nodes")
		return count + stderr
	}
	if got, want := nodes("1 1 2"), nodes("--hash 1 --depth 2"); got != want || got == nodes("1 1 1 default depth") {
		t.Errorf("got %q, want %q, and fewer at depth 1", got, want)
	}
	for line, want := range map[string]string{
		"--variant mobius 1 1 2 current perft": "256", "16 0": "THREADS", "--depth 1 1 1 1": "only one", "1 1 1 default eval": "invalid argument",
	} {
		if got := nodes(line); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
