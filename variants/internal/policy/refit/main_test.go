package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/variants/internal/policy"
)

func TestRefitLearns(t *testing.T) {
	target := filepath.Join(t.TempDir(), "weights.bin")
	if err := refit(4000, target, io.Discard); err == nil || !strings.Contains(err.Error(), "repository's root") {
		t.Errorf("with no file to replace: %v", err)
	}
	if err := os.WriteFile(target, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := refit(5, target, io.Discard); err == nil || !strings.Contains(err.Error(), "-positions must be from 1000") {
		t.Errorf("with too few positions: %v", err)
	}
	var out strings.Builder
	if err := refit(4000, target, &out); err != nil {
		t.Fatal(err)
	}
	var count int
	var loss, blind float64
	if _, err := fmt.Sscanf(out.String(), "%d positions; held-out loss %f, and %f", &count, &loss, &blind); err != nil || count < 4000 || loss > blind-0.1 {
		t.Errorf("%v: %s", err, out.String())
	}
	if file, err := os.ReadFile(target); err != nil || len(file) != len(policy.Magic)+policy.Sorts*policy.Aspects*256 {
		t.Errorf("%v: the file has %d bytes", err, len(file))
	}
}
