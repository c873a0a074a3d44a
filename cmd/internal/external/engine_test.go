package external_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/internal/fakeengine"
	"halftwist/position"
	"halftwist/search"
	"halftwist/uci/client"
	"halftwist/variants"
)

func TestMain(m *testing.M) {
	fakeengine.Main()
	os.Exit(m.Run())
}

func fake(settings string) external.Config {
	return external.Config{Command: `"` + os.Args[0] + `" ` + fakeengine.Argument + " " + settings}
}

func open(t *testing.T, config external.Config) *external.Engine {
	t.Helper()
	program, err := external.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program.NewEngine()
}

func setUp(t *testing.T, variant, fen string, moves ...string) position.Position {
	t.Helper()
	pos, err := variants.SetUp(variant, fen)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		m, err := pos.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		position.Play(pos, m)
	}
	return pos
}

func TestEveryVariantIsSearchedByOneEngine(t *testing.T) {
	engine := open(t, fake("score=cp_10,cp_35,cp_90_lowerbound pv=a1a1"))
	for _, variant := range variants.Names() {
		got := engine.Search(t.Context(), setUp(t, variant, ""), search.Limits{Depth: 3}, nil)
		if got.Err != nil {
			t.Fatal(variant, got.Err)
		}
		if line := got.Lines[0]; line.Centipawns != 35 || line.Score <= 0 || len(line.PV) != 1 || line.PV[0] != got.Move {
			t.Errorf("%s: %+v, want the last exact score and only the legal move", variant, line)
		}
	}
}

func TestScoresKeepTheirMeaning(t *testing.T) {
	for score, want := range map[string]struct {
		mate     int
		decisive bool
	}{
		"mate_3": {3, true}, "mate_-2": {-2, true}, "cp_19990": {0, true}, "cp_-19990": {0, true},
		"cp_15000": {0, false}, "cp_-999999999": {0, false},
	} {
		got := open(t, fake("score="+score)).Search(t.Context(), setUp(t, "", ""), search.Limits{Depth: 1}, nil).Lines[0].Score
		if mate, _ := got.Mate(); mate != want.mate || got.Decisive() != want.decisive || got < 0 != strings.Contains(score, "-") {
			t.Errorf("%s reads as %d", score, got)
		}
	}
}

func TestAFaultIsNamedAndTheEngineStartsAgain(t *testing.T) {
	for fault, want := range map[string]string{
		"crash":   `Fake has crashed (exit status 3), saying "out of cheese"`,
		"hang":    "Fake has stopped answering",
		"flood":   "Fake has flooded its output",
		"illegal": `Fake played the illegal move "a1a1}"`,
		"none":    `Fake played the illegal move "(none)"`,
	} {
		config, limits := fake("ply=1 fault="+fault), search.Limits{MoveTime: time.Minute}
		if fault == "hang" {
			config.Timeouts, limits.MoveTime = client.Timeouts{Stop: time.Millisecond}, time.Millisecond
		}
		engine := open(t, config)
		_, err := engine.Move(t.Context(), setUp(t, "", "", "e2e4"), limits)
		if !external.IsFault(err) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", fault, err, want)
		}
		if m, err := engine.Move(context.Background(), setUp(t, "", ""), search.Limits{Depth: 1}); err != nil || m == position.NoMove {
			t.Errorf("after %s: %v", fault, err)
		}
	}
}

func TestAnEngineThatIgnoresStopIsEnded(t *testing.T) {
	config := fake("fault=ignore")
	config.Timeouts.Stop = time.Millisecond
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := open(t, config).Search(ctx, setUp(t, "", ""), search.Limits{}, nil).Err; !external.IsFault(err) || !strings.Contains(err.Error(), "stopped answering") {
		t.Errorf("got %v", err)
	}
}

func TestAMoveIsScoredWithoutSearchmoves(t *testing.T) {
	pos := setUp(t, "", "")
	m, _ := pos.ParseMove("a2a3")
	got := open(t, fake("move=e2e4 score=mate_-2")).Search(t.Context(), pos, search.Limits{Depth: 1, Moves: []position.Move{m}}, nil)
	if mate, _ := got.Lines[0].Score.Mate(); got.Move != m || mate != 3 || len(got.Lines[0].PV) != 2 {
		t.Errorf("got %+v, want a3 with mate in 3", got.Lines)
	}
}

func TestAnEngineWithoutScoresPlaysButCannotAnalyse(t *testing.T) {
	engine := open(t, fake("score=none"))
	if _, err := engine.Move(t.Context(), setUp(t, "", ""), search.Limits{Depth: 1}); err != nil {
		t.Error(err)
	}
	if err := engine.Search(t.Context(), setUp(t, "", ""), search.Limits{Depth: 1}, nil).Err; err == nil || !strings.Contains(err.Error(), "not analyse") {
		t.Errorf("got %v", err)
	}
}

func TestAFinishedGameIsNotSent(t *testing.T) {
	mated := setUp(t, "", "", "f2f3", "e7e5", "g2g4", "d8h4")
	got := open(t, fake("fault=crash")).Search(t.Context(), mated, search.Limits{Depth: 1}, nil)
	if got.Err != nil || got.Lines[0].Score != search.MateIn(0) {
		t.Errorf("got %+v", got)
	}
}

func TestOptionsAreCheckedAtOnceAndOutrankOffers(t *testing.T) {
	config := fake("")
	for _, bad := range []external.Option{{Name: "Skil", Value: "1"}, {Name: "Skill", Value: "101"}} {
		config.Options = []external.Option{bad}
		if _, err := external.Open(config); err == nil || !strings.Contains(err.Error(), bad.Name) {
			t.Errorf("%v: got %v", bad, err)
		}
	}
	config.Options = []external.Option{{Name: "skill", Value: "70"}}
	program, err := external.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	for range 2 {
		engine := program.NewEngine(external.Option{Name: "Skill", Value: "5"}, external.Option{Name: "Threads", Value: "2"})
		if got := engine.Search(t.Context(), setUp(t, "", ""), search.Limits{Depth: 1}, nil); got.Err != nil || got.Lines[0].Centipawns != -30 {
			t.Errorf("got %+v", got)
		}
	}
}

func stockfish(t *testing.T) external.Config {
	t.Helper()
	for _, name := range []string{"stockfish", "/usr/games/stockfish"} {
		if path, err := exec.LookPath(name); err == nil {
			return external.Config{Command: path}
		}
	}
	t.Skip("Stockfish is not installed")
	return external.Config{}
}

func TestStockfishGivesWholeSetsUntilStopped(t *testing.T) {
	engine := open(t, stockfish(t))
	for _, pos := range []position.Position{setUp(t, "", "", "e2e4"), setUp(t, "chess960", "1r2k3/8/8/8/8/8/PP6/RK6 w Ab - 0 1", "b1a1")} {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		got := engine.Search(ctx, pos, search.Limits{MultiPV: 3}, func(r search.Report) {
			if l := r.Lines; len(l) != 3 || l[0].PV[0] == l[1].PV[0] || l[1].PV[0] == l[2].PV[0] || l[0].PV[0] == l[2].PV[0] {
				t.Errorf("a set of %+v", r.Lines)
			}
			if r.Depth >= 5 {
				stop()
			}
		})
		if got.Err != nil || got.Depth < 5 || got.Lines[0].PV[0] != got.Move {
			t.Errorf("got %+v", got)
		}
	}
}

func TestStockfishIsToldOfRepetitions(t *testing.T) {
	pos := setUp(t, "", "6k1/8/8/8/8/8/8/KQR5 w - - 0 1", strings.Fields("c1d1 g8h8 d1c1 h8g8 c1d1 g8h8 d1c1")...)
	if got := open(t, stockfish(t)).Search(t.Context(), pos, search.Limits{Depth: 4}, nil); got.UCI != "h8g8" || got.Lines[0].Centipawns < -10 {
		t.Errorf("got %+v, want the draw", got)
	}
}

// The fake ignores "go", but answers "isready", as an engine does that has searched to the end.
func TestASilentAnalysisIsNoHang(t *testing.T) {
	config := fake("fault=ignore")
	config.Timeouts = client.Timeouts{Ping: 1500 * time.Millisecond, Stop: time.Millisecond}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	if err := open(t, config).Search(ctx, setUp(t, "", ""), search.Limits{}, nil).Err; ctx.Err() == nil {
		t.Errorf("it ended early, with %v", err)
	}
}
