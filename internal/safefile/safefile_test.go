package safefile_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"halftwist/internal/safefile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func want(t *testing.T, path, text string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != text {
		t.Errorf("got %.20q, %v; want %q", got, err, text)
	}
}

// wantAlone checks that a file holds the text, and that its folder holds nothing else.
func wantAlone(t *testing.T, path, text string) {
	t.Helper()
	want(t, path, text)
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for _, want := range []string{"", "old"} {
		must(t, safefile.Write(path, text(want)))
		wantAlone(t, path, want)
	}
	failure := errors.New("failure")
	err := safefile.Write(path, func(w io.Writer) error {
		want(t, path, "old") // as a kill during the work would leave it
		must(t, text(strings.Repeat("new", 1<<20))(w))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantAlone(t, path, "old")
}

func TestAKilledWritersDraftIsRemoved(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, ".file.halftwist-draft"), nil, 0o600))
	must(t, safefile.Write(filepath.Join(dir, "file"), text("new")))
	wantAlone(t, filepath.Join(dir, "file"), "new")
}

func TestABadPathFailsBeforeTheWork(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "no", "file")} {
		err := safefile.Write(path, func(io.Writer) error { return errors.New("the work was begun") })
		if pathErr, ok := errors.AsType[*fs.PathError](err); !ok || pathErr.Path != path {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestLinksAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has other links and permissions")
	}
	path, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	must(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, link)))
	must(t, safefile.Write(link, text("new")))
	wantAlone(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}
