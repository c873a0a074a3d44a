package main

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"halftwist/internal/fakeengine"
)

const gamesToReview = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[Event \"b\"]\n\n1. e5 *\n\n[Event \"c\"]\n\n1. d4 (1. d5) *\n"

func TestReviewGoesOnPastAFaultyGame(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"in.pgn", "out.pgn"} {
		if err := os.WriteFile(name, []byte(gamesToReview), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	status, stdout, stderr := commandLine("", "review", "--nodes", "500", "--force", "--out", "out.pgn", "in.pgn")
	out, _ := os.ReadFile("out.pgn")
	if status != 2 || !regexp.MustCompile(`(?s)in.pgn:7: .*Warning: in.pgn:11: .*2 games are reviewed`).MatchString(stderr) ||
		!regexp.MustCompile(`(?s)Ann: accuracy \d+%.*Turning point 2. g4\?\?.*Game 3`).MatchString(stdout) || strings.Count(string(out), "[Event ") != 2 {
		t.Errorf("status %d:\n%s%s%s", status, stdout, stderr, out)
	}
	if _, piped, summary := commandLine(gamesToReview, "review", "--nodes", "500", "-"); piped != string(out) || !strings.Contains(summary, "accuracy") {
		t.Errorf("from a pipe:\n%s%s", piped, summary)
	}

	for args, want := range map[string]string{
		"":                                      "needs a PGN file",
		"none.pgn":                              "none.pgn",
		"-":                                     "no game",
		"--out ./in.pgn in.pgn":                 "cannot be the output",
		"--out out.pgn in.pgn":                  "add --force",
		"--json out.pgn in.pgn":                 "add --force",
		"--puzzles a --out ./a in.pgn":          "cannot be",
		"--force --out out.pgn in.pgn none.pgn": "none.pgn",
		"--force --out out.pgn --player Bob in.pgn":    "Ann",
		"--force --out out.pgn --engine ./none in.pgn": "none",
		"--force --out out.pgn --syzygy . in.pgn":      "no usable Syzygy",
		"--force --out out.pgn -":                      "no file is replaced",
		"- -":                                          "only once",
		"--out no/out.pgn in.pgn":                      "out.pgn",
		"--nodes 0 in.pgn":                             "--nodes 0",
		"--threads 0 in.pgn":                           "--threads 0",
		"--movetime -1 in.pgn":                         "--movetime -1",
		"--nodes 1 --movetime 1 in.pgn":                "not both",
	} {
		if status, _, stderr := commandLine("", strings.Fields("review "+args)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("review %s: status %d, %s", args, status, stderr)
		}
	}
	if in, _ := os.ReadFile("in.pgn"); string(in) != gamesToReview {
		t.Errorf("the input became\n%s", in)
	}
	// The pipe might be reading the output, whose faulty game would then be lost.
	commandLine(gamesToReview, "review", "--nodes", "1", "--force", "--out", "out.pgn", "-")
	if now, _ := os.ReadFile("out.pgn"); string(now) != string(out) {
		t.Errorf("a run that failed made the output\n%s", now)
	}
}

func TestReviewGivesHabitsAndPuzzlesOverSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.pgn": "[White \"Ann\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 *",
		"b.pgn": "[Black \"Ann\"]\n\n1. f3 e5 2. g4 a6 *",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	status, games, summary := commandLine("", strings.Fields("review --nodes 500 --player ann --json h.json --puzzles p.epd a.pgn b.pgn")...)
	report, _ := os.ReadFile("h.json")
	puzzles, _ := os.ReadFile("p.epd")
	if status != 0 || strings.Count(games, "[ECO ") != 2 || !strings.Contains(summary, "2 games") || !json.Valid(report) ||
		!regexp.MustCompile(`(?s)bm Qxf7#.*bm Qh4#`).Match(puzzles) {
		t.Errorf("status %d:\n%s%s%s%s", status, games, summary, report, puzzles)
	}
}

func TestReviewKeepsTheGamesThatItsEngineFailsOn(t *testing.T) {
	engine := `"` + os.Args[0] + `" ` + fakeengine.Argument + " fault=crash ply=3"
	status, games, stderr := commandLine("1. e4 {mine} e5 2. Nf3 Nc6 *\n\n1. d4 *", "review", "--engine", engine, "--threads", "1", "--nodes", "9", "-")
	if status != 2 || !strings.Contains(games, "1. e4 {mine} 1... e5 2. Nf3 Nc6 *") || !strings.Contains(games, "1. d4 {[%eval 0.00]") ||
		!regexp.MustCompile(`(?s)Engine: Fake.*Kept without a review: standard input:1: Fake has crashed.*Game 2`).MatchString(stderr) {
		t.Errorf("status %d:\n%s%s", status, games, stderr)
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
