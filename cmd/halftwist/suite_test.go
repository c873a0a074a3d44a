package main

import (
	"os"
	"regexp"
	"testing"
)

func TestSuiteTotalsByFileAndTheme(t *testing.T) {
	t.Setenv(asEngine, "1")
	t.Chdir(t.TempDir())
	const backRank = "6k1/5ppp/8/8/8/8/8/R3K3 w - - "
	scored := backRank + `id "Mates/Ranks.001"; c0 "Ra8=10, Ra7=1";` + "\n" +
		backRank + `id "Quiet.001"; c8 "10 4"; c9 "a1a7 a1a8";` + "\n" +
		backRank + `id "ranks/mates.002"; c0 "Ra8=10";`
	if err := os.WriteFile("scored.epd", []byte(scored), 0o600); err != nil {
		t.Fatal(err)
	}
	status, stdout, stderr := commandLine(backRank+"\nR5k1/5ppp/8/8/8/8/8/4K3 b - -", "suite", "--depth=3", "scored.epd", "-")
	want := regexp.MustCompile(`(?s)FAIL  scored.epd: Quiet.001: .* wanted Ra7; scores 4/10\n.*` +
		`standard input: line 1: Ra8# \(mate 1\), depth \d: Ra8#\n.*line 2: White wins by checkmate\n.*` +
		`scored.epd +2/3 +24/30 .*Mates/Ranks +2/2 +20/20 +100.0%\nQuiet +0/1 +4/10 .*` +
		`\n2 analysed.*\n24 of 30 points\n2 of 3 solved\n$`)
	if status != 0 || !want.MatchString(stdout) {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}
