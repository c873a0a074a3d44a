package safefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"halftwist/internal/safefile"
)

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	return path
}

func claim(t *testing.T, path string, mode safefile.Mode) *safefile.File {
	t.Helper()
	f, err := safefile.Claim(path, mode)
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func wantRefusal(t *testing.T, path string, mode safefile.Mode, cause error) {
	t.Helper()
	if _, err := safefile.Claim(path, mode); !errors.Is(err, cause) || !strings.Contains(err.Error(), path) {
		t.Errorf("mode %d: got %v, want %v", mode, err, cause)
	}
}

func TestAClaimChangesNothing(t *testing.T) {
	path := oldFile(t)
	wantRefusal(t, path, safefile.Create, safefile.ErrExists)
	for _, mode := range []safefile.Mode{safefile.Replace, safefile.Append, safefile.Join} {
		must(t, claim(t, path, mode).Close())
		must(t, claim(t, path+strings.Repeat("2", 240), mode).Close())
	}
	wantAlone(t, path, "old")
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o444))
	for mode := range safefile.Join + 1 {
		wantRefusal(t, path, mode, safefile.ErrReadOnly)
	}
	wantAlone(t, path, "old")
}

func TestOldContentsStayUntilCommit(t *testing.T) {
	path := oldFile(t)
	f := claim(t, path, safefile.Replace)
	must(t, errors.Join(text("lost")(f), f.Close()))
	wantAlone(t, path, "old")

	f = claim(t, path, safefile.Replace)
	must(t, text("1")(f))
	want(t, path, "old")
	must(t, errors.Join(f.Commit(), text("2")(f), f.Close()))
	wantAlone(t, path, "12")
}

func TestANewFileGetsEachRecordAtOnce(t *testing.T) {
	for mode := range safefile.Join + 1 {
		path := filepath.Join(t.TempDir(), "file")
		f := claim(t, path, mode)
		must(t, text("1")(f))
		want(t, path, "1")
		must(t, errors.Join(f.Rewrite(text("23")), f.Truncate(1), text("4")(f), f.Close()))
		wantAlone(t, path, "24")
	}
}

func TestAFileMadeAfterTheClaimStays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	f := claim(t, path, safefile.Create)
	must(t, os.WriteFile(path, []byte("theirs"), 0o600))
	for _, err := range []error{text("ours")(f), f.Rewrite(text("ours"))} {
		if !errors.Is(err, safefile.ErrExists) {
			t.Errorf("got %v", err)
		}
	}
	want(t, path, "theirs")
}

func TestASecondWriterIsRefused(t *testing.T) {
	t.Parallel()
	path := oldFile(t)
	must(t, claim(t, path, safefile.Replace).Rewrite(text("new")))
	wantRefusal(t, path, safefile.Join, safefile.ErrInUse)
}

func TestWritersThatJoinShareAFile(t *testing.T) {
	t.Parallel()
	path := oldFile(t)
	first := claim(t, path, safefile.Join)
	alone := first.Alone()
	must(t, first.Share())
	second := claim(t, path, safefile.Join)
	if !alone || second.Alone() || second.Truncate(0) == nil {
		t.Error("only the first was alone")
	}
	must(t, errors.Join(text("1")(first), text("2")(second), text("3")(first), first.Close()))
	wantRefusal(t, path, safefile.Replace, safefile.ErrInUse)
	must(t, second.Close())
	wantAlone(t, path, "old123")
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	path := oldFile(t)
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			err := safefile.ErrInUse
			for errors.Is(err, safefile.ErrInUse) {
				err = safefile.Write(path, func(w io.Writer) error {
					old, err := os.ReadFile(path)
					return errors.Join(err, text(string(old)+"+")(w))
				})
			}
		})
	}
	writers.Wait()
	wantAlone(t, path, "old++++++++")
}

func TestDistinct(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has other links")
	}
	path := oldFile(t)
	t.Chdir(filepath.Dir(path))
	must(t, errors.Join(os.Symlink("file", "soft"), os.Link("file", "hard"), os.Symlink("new", "dangling"), os.Symlink(".", "here")))
	stream, err := os.Open(path)
	must(t, err)
	defer func() { must(t, stream.Close()) }()
	for _, c := range []struct {
		in   safefile.Use
		out  string
		same bool
	}{
		{safefile.Use{Path: path}, "soft", true},
		{safefile.Use{Path: path}, "hard", true},
		{safefile.Use{Stream: stream}, "file", true},
		{safefile.Use{Path: "new"}, "dangling", true},
		{safefile.Use{Path: filepath.Join(filepath.Dir(path), "new")}, "here/new", true},
		{safefile.Use{Path: "file"}, "new", false},
		{safefile.Use{Path: os.DevNull}, os.DevNull, false},
		{safefile.Use{}, "", false},
	} {
		if err := safefile.Distinct(c.in, safefile.Use{Role: "the output", Path: c.out, Written: true}); (err != nil) != c.same {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	must(t, errors.Join(text("x")(claim(t, os.DevNull, safefile.Create)), safefile.Write("dangling", text("x"))))
	want(t, "new", "x")
}
