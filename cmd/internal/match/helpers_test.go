package match_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"

	"halftwist/cmd/internal/match"
	"halftwist/internal/fakeengine"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// runnerArgument makes the test binary run a match, as a process that a test can kill.
const runnerArgument = "run-match"

func TestMain(m *testing.M) {
	fakeengine.Main()
	if len(os.Args) > 1 && os.Args[1] == runnerArgument {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		fmt.Println(match.Run(ctx, os.Args[2:], match.Options{Stdout: os.Stdout}))
		return
	}
	m.Run()
}

// arena is a folder for a match's files.
type arena struct {
	t   *testing.T
	dir string
}

func newArena(t *testing.T) arena { return arena{t, t.TempDir()} }

func (a arena) path(name string) string { return filepath.Join(a.dir, name) }

func (a arena) write(name, text string) {
	a.t.Helper()
	if err := os.WriteFile(a.path(name), []byte(text), 0o600); err != nil {
		a.t.Fatal(err)
	}
}

func (a arena) read(name string) string {
	a.t.Helper()
	text, err := os.ReadFile(a.path(name))
	if err != nil {
		a.t.Fatal(err)
	}
	return string(text)
}

// arguments expands a command line, in which "@" is the arena's folder and
// "-fake" is a fake engine.
func (a arena) arguments(line string) []string {
	args := []string{"-pgnout", "file=" + a.path("games.pgn")}
	for word := range strings.FieldsSeq(line) {
		if word == "-fake" {
			args = append(args, "-engine", "cmd="+os.Args[0], "arg="+fakeengine.Argument)
		} else {
			args = append(args, strings.ReplaceAll(word, "@", a.dir+string(filepath.Separator)))
		}
	}
	return args
}

// run plays a match, and returns its results and warnings together.
func (a arena) run(line string) (string, error) {
	var out strings.Builder
	err := match.Run(a.t.Context(), a.arguments(line), match.Options{Stdout: &out, Stderr: &out})
	return out.String(), err
}

// tune is like run, for a tune of the given parameters.
func (a arena) tune(params, line string) (string, error) {
	var out strings.Builder
	err := match.Tune(a.t.Context(), a.arguments("-params - "+line), match.Options{Stdin: strings.NewReader(params), Stdout: &out, Stderr: &out})
	return out.String(), err
}

func (a arena) mustRun(line string) string {
	a.t.Helper()
	out, err := a.run(line)
	if err != nil {
		a.t.Fatalf("%v after\n%s", err, out)
	}
	return out
}

func (a arena) games() []*pgn.Game {
	a.t.Helper()
	reader := pgn.NewReader(strings.NewReader(a.read("games.pgn")), "games.pgn", func(name, fen string) (position.Position, error) {
		variant, err := variants.Lookup(cmp.Or(name, "chess"))
		if err != nil {
			return nil, err
		}
		pos, _, err := variant.Parse(cmp.Or(fen, variant.Rules.StartFEN))
		return pos, err
	})
	var games []*pgn.Game
	for {
		game, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return games
		}
		if err != nil {
			a.t.Fatal(err)
		}
		games = append(games, game)
	}
}

// scoresheets returns each game's players, moves and result, by the game's number.
func (a arena) scoresheets() map[string]string {
	a.t.Helper()
	sheets := map[string]string{}
	for _, game := range a.games() {
		number := game.Tag("MatchGame")
		if sheets[number] != "" {
			a.t.Errorf("game %s was saved twice", number)
		}
		sheets[number] = scoresheet(game)
	}
	return sheets
}

func scoresheet(game *pgn.Game) string {
	var moves []position.Move
	for _, m := range game.Moves {
		moves = append(moves, m.Move)
	}
	return fmt.Sprint(game.Tag("White"), " v ", game.Tag("Black"), position.FormatLine(game.Start, moves), game.Result)
}

func lastReport(out string) string {
	report, _, _ := strings.Cut(out[strings.LastIndex(out, "Results of"):], "-----")
	return report
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}
