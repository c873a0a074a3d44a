package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOutputIsNotAddedToTheInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "problems.epd")
	if err := os.WriteFile(path, []byte(morphy), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for _, args := range [][]string{{"solve", path}, {"solve", "-"}, {"suite", path}, {"rate", path}} {
		var stderr strings.Builder
		status := run(console{stdin: file, stdout: file, stderr: &stderr}, args)
		if text, _ := os.ReadFile(path); status != 2 || string(text) != morphy || !strings.Contains(stderr.String(), "is the input") {
			t.Errorf("%q: status %d, %s", args, status, &stderr)
		}
	}
}
