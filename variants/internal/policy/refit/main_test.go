package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/variants/internal/policy"
)

func TestRefitLearns(t *testing.T) {
	for variant, board := range map[string]string{"chess": "standard", "mobius": "mobius"} {
		t.Run(variant, func(t *testing.T) { testRefit(t, variant, board) })
	}
}

func testRefit(t *testing.T, variant, board string) {
	root := t.TempDir()
	target := filepath.Join(root, "variants", board, "internal", "movepolicy", "weights.bin")
	if err := refit(variant, 4000, root, io.Discard); err == nil || !strings.Contains(err.Error(), "repository's root") {
		t.Errorf("with no file to replace: %v", err)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := refit(variant, 5, root, io.Discard); err == nil || !strings.Contains(err.Error(), "-positions must be from 1000") {
		t.Errorf("with too few positions: %v", err)
	}
	var out strings.Builder
	if err := refit(variant, 4000, root, &out); err != nil {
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
