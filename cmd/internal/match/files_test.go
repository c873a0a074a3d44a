package match_test

import (
	"compress/gzip"
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/cmd/internal/match"
)

func (a arena) contents() map[string]string {
	entries, _ := os.ReadDir(a.dir)
	all := map[string]string{}
	for _, entry := range entries {
		all[entry.Name()] = a.read(entry.Name())
	}
	return all
}

const replaceAll = "-pgnout append=false -epdout file=@out.epd append=false -log file=@log append=false -each stderr=@new.log "

func newFilledArena(t *testing.T) arena {
	t.Helper()
	a := newBookedArena(t)
	for _, name := range []string{"games.pgn", "out.epd", "log", "notes"} {
		a.write(name, "precious")
	}
	a.write("params.txt", skill)
	return a
}

func TestARefusedRunLeavesEveryFileAsItWas(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"-bogus":                         "not supported",
		"-epdout @absent/out.epd":        "-epdout: ",
		"-each stderr=@absent/err":       "stderr=",
		"-pgnout @absent/games.pgn":      "cannot save the games",
		"-openings file=@notes":          "notes:1:",
		"-engine cmd=halftwist-absent":   "cannot start",
		"-each option.Bogus=1 -strict":   "-strict",
		"-each book=@notes":              "not a Polyglot book",
		"-tb @":                          "no tables",
		"-config outname=@notes":         "holds no config",
		"-log file=@book.pgn":            "is the opening book",
		"-epdout @games.pgn":             "is the PGN file",
		"-log file=" + os.Args[0]:        "an engine's files",
		"-each option.EvalFile=@out.epd": "an engine's files",
		"-resume":                        "nothing to resume",
	} {
		a := newFilledArena(t)
		before := a.contents()
		if _, err := a.run(twoFakes + shortMatch + replaceAll + flags); err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(a.contents(), before) {
			t.Errorf("%s: got %v, and left %q", flags, err, a.contents())
		}
	}
}

func TestATuneKeepsItsParameters(t *testing.T) {
	t.Parallel()
	a := newFilledArena(t)
	stdin, err := os.Open(a.path("params.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stdin.Close() }()
	before := a.contents()
	for _, flags := range []string{"@params.txt -pgnout @params.txt", "@params.txt -log file=@params.txt append=false", "- -pgnout @params.txt"} {
		err := match.Tune(t.Context(), a.arguments(tunedFake+"-params "+flags), match.Options{Stdin: stdin})
		if err == nil || !strings.Contains(err.Error(), "is the list of parameters") || !maps.Equal(a.contents(), before) {
			t.Errorf("%s: got %v", flags, err)
		}
	}
}

type canceller struct{ cancel context.CancelFunc }

func (c canceller) Write(data []byte) (int, error) {
	c.cancel()
	return len(data), nil
}

func TestGamesAreReplacedOnlyByAFinishedGame(t *testing.T) {
	t.Parallel()
	a := newFilledArena(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := match.Run(ctx, a.arguments(twoFakes+shortMatch+replaceAll), match.Options{Stdout: canceller{cancel}})
	if err == nil || a.read("games.pgn") != "precious" || a.read("out.epd") != "precious" {
		t.Errorf("got %v, and left %q", err, a.contents())
	}
	a.mustRun(twoFakes + shortMatch + replaceAll)
	if all := a.read("games.pgn") + a.read("out.epd") + a.read("log"); strings.Contains(all, "precious") || len(a.games()) != 2 || !strings.Contains(all, "A(0) <--- uci\n") {
		t.Errorf("left %q", a.contents())
	}
}

func TestACompressedLogShowsLatency(t *testing.T) {
	t.Parallel()
	a := newBookedArena(t)
	wantAll(t, a.mustRun(twoFakes+shortMatch+"-show-latency"), "Engine B latency: ")
	a.mustRun(twoFakes + shortMatch + "-show-latency -log file=@log compress=true level=info")
	paths, _ := filepath.Glob(a.path("log*.gz"))
	if len(paths) != 1 {
		t.Fatalf("logs: %q", paths)
	}
	unpacked, err := gzip.NewReader(strings.NewReader(a.read(filepath.Base(paths[0]))))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unpacked)
	if wantAll(t, string(text), "A(0) <--- uci\n", "Engine A latency: ", "reported: 0)\n"); err != nil {
		t.Error(err)
	}
}
