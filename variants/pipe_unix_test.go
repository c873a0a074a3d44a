//go:build unix

package variants_test

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"halftwist/variants"
)

func TestANamedPipeIsNoNetwork(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := unix.Mkfifo(pipe, 0o600); err != nil {
		t.Skip(err)
	}
	for _, name := range variants.Names() {
		variant, err := variants.Lookup(name)
		if err == nil {
			_, err = variant.LoadEvaluator(pipe)
		}
		if err == nil || !strings.Contains(err.Error(), "not a plain file") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
