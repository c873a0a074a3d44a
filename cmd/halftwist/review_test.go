package main

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
)

const gamesToReview = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[Event \"b\"]\n\n1. e5 *\n\n[Event \"c\"]\n\n1. d4 (1. d5) *\n"

func TestReviewGoesOnPastAFaultyGame(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"in.pgn", "out.pgn"} {
		if err := os.WriteFile(name, []byte(gamesToReview), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	status, stdout, stderr := commandLine("", "review", "--nodes", "500", "--out", "out.pgn", "in.pgn")
	out, _ := os.ReadFile("out.pgn")
	if status != 2 || !regexp.MustCompile(`(?s)in.pgn:7: .*Warning: in.pgn:11: .*2 games are reviewed`).MatchString(stderr) ||
		!regexp.MustCompile(`(?s)Ann: accuracy \d+%.*Turning point 2. g4\?\?.*Game 3`).MatchString(stdout) || strings.Count(string(out), "[Event ") != 2 {
		t.Errorf("status %d:\n%s%s%s", status, stdout, stderr, out)
	}
	if _, piped, summary := commandLine(gamesToReview, "review", "--nodes", "500", "-"); piped != string(out) || !strings.Contains(summary, "accuracy") {
		t.Errorf("from a pipe:\n%s%s", piped, summary)
	}

	for args, want := range map[string]string{
		"":                              "needs a PGN file",
		"none.pgn":                      "none.pgn",
		"-":                             "no game",
		"--out ./in.pgn in.pgn":         "both the input and the output",
		"--out no/out.pgn in.pgn":       "out.pgn",
		"--nodes 0 in.pgn":              "--nodes 0",
		"--threads 0 in.pgn":            "--threads 0",
		"--movetime -1 in.pgn":          "--movetime -1",
		"--nodes 1 --movetime 1 in.pgn": "not both",
	} {
		if status, _, stderr := commandLine("", strings.Fields("review "+args)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("review %s: status %d, %s", args, status, stderr)
		}
	}
	if in, _ := os.ReadFile("in.pgn"); string(in) != gamesToReview {
		t.Errorf("the input became\n%s", in)
	}
}

// smallDisk has room for one write.
type smallDisk struct{ writes int }

func (d *smallDisk) Write(data []byte) (int, error) {
	if d.writes++; d.writes > 1 {
		return 0, errors.New("no space left")
	}
	return len(data), nil
}

func TestReviewNamesTheGameThatItCouldNotSave(t *testing.T) {
	var stderr strings.Builder
	status := run(console{stdin: strings.NewReader(gamesToReview), stdout: &smallDisk{}, stderr: &stderr}, []string{"review", "--nodes", "1", "-"})
	if status != 2 || !strings.Contains(stderr.String(), "standard input:9: cannot save this game: no space left; 1 game is kept") {
		t.Errorf("status %d: %s", status, &stderr)
	}
}
