package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestRefit(t *testing.T) {
	const games = `[Result "1-0"]

1. e4 {+3.00/9 0.1s} e5 {-3.00/9 0.1s} 1-0

[Result "1/2-1/2"]

1. e4 {+2.00/9 0.1s} e5 {book} 1/2-1/2

[Result "0-1"]
[Termination "time forfeit"]

1. e4 {+9.00/9 0.1s} 0-1

`
	source, target := filepath.Join(t.TempDir(), "games.pgn"), filepath.Join(t.TempDir(), "models.go")
	refitCopies := func(copies int) error {
		if err := os.WriteFile(source, []byte(strings.Repeat(games, copies)), 0o600); err != nil {
			t.Fatal(err)
		}
		return refit([]string{source}, target, io.Discard)
	}
	if err := refitCopies(3); err == nil || !strings.Contains(err.Error(), "chess has 6 scored games") {
		t.Errorf("too few games give %v", err)
	}
	if err := refitCopies(50); err != nil {
		t.Fatal(err)
	}
	// +2 draws and +3 wins, so on a full board the margin lies between them.
	text, err := os.ReadFile(target)
	if err != nil || !regexp.MustCompile(`"chess": +\{Margin: Curve\{\S+ \S+ 2\d\d\.\d\}.*Games: 100\}`).Match(text) {
		t.Errorf("%v:\n%s", err, text)
	}
}
