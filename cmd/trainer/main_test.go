package main

import (
	"os"
	"strings"
	"testing"

	"halftwist/eval/nnue"
)

func trainer(t *testing.T, args ...string) (status int, printed string) {
	t.Helper()
	var both strings.Builder
	return run(t.Context(), output{&both, &both}, args), both.String()
}

func TestEveryCommandHasHelp(t *testing.T) {
	for _, c := range commands() {
		if status, printed := trainer(t, c.name, "--help"); status != 0 || !strings.Contains(printed, "Examples:") {
			t.Errorf("%s: status %d, %q", c.name, status, printed)
		}
	}
}

func TestBadUsageNamesItsCause(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"fly":                                        "unknown command",
		"label --data d":                             "--teacher",
		"label --data d --teacher absent":            "absent",
		"label --data d --teacher t --threads 0":     "--threads",
		"label --data d --teacher t --positions NaN": "want a count",
		"train --data . --out n --samples 2,5M":      "want a count",
		"train --data . --out n --samples 2,500,000": "no training data",
		"import --data d":                            "PGN file",
		"train --data . --out n":                     "no training data",
		"train --data . --out n --zones 3":           "3 king buckets",
		"train --data . --out n --rate NaN":          "--rate",
	} {
		if status, printed := trainer(t, strings.Fields(line)...); status != 2 || !strings.Contains(printed, want) {
			t.Errorf("%s: status %d, %q, want %q", line, status, printed, want)
		}
	}
}

func TestGamesBecomeANetwork(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("games.pgn", []byte("1. e4 {+0.30/9} e5 {-0.25/9} 1/2-1/2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"import --data games games.pgn",
		"train --data games --out first.nnue --width 128 --zones 1 --samples 20K",
		"train --data games --out second.nnue --from first.nnue --samples 1",
		"train --data games --out wide.nnue --width 256 --zones 1 --samples 1",
		"train --data games --out narrowed.nnue --from wide.nnue --width 128 --samples 1",
	} {
		if status, printed := trainer(t, strings.Fields(line)...); status != 0 {
			t.Fatalf("%s: status %d, %q", line, status, printed)
		}
	}
	for _, c := range [][2]string{{"20K", "learned nothing new"}, {"40K", "going on from first.nnue.checkpoint"}} {
		line := "train --data games --out first.nnue --width 128 --zones 1 --samples " + c[0]
		if _, printed := trainer(t, strings.Fields(line)...); !strings.Contains(printed, c[1]) {
			t.Errorf("%s: %q, want %q", line, printed, c[1])
		}
	}
	for _, path := range []string{"second.nnue", "narrowed.nnue"} {
		if network, err := nnue.Load(path); err != nil || network.Width != 128 {
			t.Errorf("%s does not load as trained: %v", path, err)
		}
	}
}
