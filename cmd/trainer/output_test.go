package main

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"
)

// folder returns the contents of every file below the working folder.
func folder(t *testing.T) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = os.ReadFile(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestNoFileIsReplacedUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	const play, train = "mobius-play --games 11 --nodes 10 --plies 8 --threads 1 ", "train --data data --inputs mobius-facts --zones 1 --width 128 --samples 1 "
	wantPrinted(t, play+"--out a.games", "11 games")
	wantPrinted(t, "mobius-label --games a.games --data data", "wrote")
	wantPrinted(t, train+"--out a.nnue", "wrote")
	files := folder(t)
	for path, content := range map[string][]byte{
		"notes": []byte("mine"), "notes.checkpoint": files["a.nnue.checkpoint"], "finished.nnue": files["a.nnue"], "b.nnue.checkpoint": []byte("mine"),
	} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files = folder(t)
	for line, want := range map[string]string{
		play + "--out a.games --seed 2":                       "--force",
		play + "--out a.nnue --weights a.nnue --force":        "cannot be an input too",
		"mobius-label --games a.games --data data":            "wrote",
		"mobius-label --games a.games --data data --lambda 0": "--force",
		"mobius-tune --games a.games --out notes":             "--force",
		"mobius-tune --games a.games --out a.games --force":   "cannot be an input too",
		train + "--out a.nnue":                                "learned nothing new",
		train + "--out notes":                                 "--force",
		train + "--out finished.nnue":                         "--force",
		train + "--out b.nnue --force":                        "not a halftwist checkpoint",
		train + "--out finished.nnue --force --zones 4":       "one king bucket",
	} {
		if _, printed := trainer(t, strings.Fields(line)...); !strings.Contains(printed, want) || !maps.EqualFunc(folder(t), files, bytes.Equal) {
			t.Fatalf("%s: got %q, want %q and no change", line, printed, want)
		}
	}
	wantPrinted(t, train+"--out notes --force", "wrote notes")
}
