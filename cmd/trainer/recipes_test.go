//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func TestARecipeKeepsItsFormerResult(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "a run")
	for _, network := range []string{"old", "new", "new"} {
		recipe := `. recipes/common.sh; cd "$work"; printf ` + network + ` >last.nnue; finish last; rm last.nnue`
		if out, err := exec.CommandContext(t.Context(), "sh", "-c", recipe, "recipes/trial.sh", folder).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.nnue*"))
	var networks []string
	for _, path := range paths {
		network, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		networks = append(networks, string(network))
	}
	if !slices.Equal(networks, []string{"new", "old"}) || filepath.Base(paths[0]) != "final.nnue" {
		t.Errorf("%q hold %q", paths, networks)
	}
}
