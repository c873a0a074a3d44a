package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/position"
	"halftwist/search"
)

func TestFindsMates(t *testing.T) {
	for _, c := range []struct {
		name string
		pos  position.Position
		mate int
	}{
		{"back rank", chess(t, "6k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1"), 1},
		{"on the last ply before the draw", chess(t, "6k1/5ppp/8/8/8/8/8/1R2K3 w - - 99 140"), 1},
		{"ladder", chess(t, "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"), 2},
		{"zugzwang", chess(t, "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), 2},
		{"smothered", chess(t, "r6k/6pp/8/6N1/2Q5/8/8/6K1 w - - 0 1"), 4},
		{"being mated", chess(t, "7k/R7/8/8/8/8/8/1R2K3 b - - 0 1"), -1},
		{"round the ring", strip(t, "Kc10 Rb30 ka10"), 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := checked(t, newEngine(t), c.pos, search.Limits{Mate: max(c.mate, -c.mate), Nodes: 2_000_000})
			if moves, ok := result.Lines[0].Score.Mate(); !ok || moves != c.mate || result.Lines[0].Bound != search.Exact {
				t.Errorf("got %+v, want mate %d", result.Lines[0], c.mate)
			}
		})
	}
}

func TestDraws(t *testing.T) {
	for name, pos := range map[string]position.Position{
		"third repetition":    chess(t, "q3k3/7r/8/8/3Pp3/8/8/4R1K1 b - d3 0 40", "a8b8", "g1f1", "b8a8", "f1g1", "a8b8", "g1f1", "b8a8"),
		"perpetual check":     chess(t, "6k1/6p1/8/7Q/8/8/rq4PP/7K w - - 0 1"),
		"no progress":         chess(t, "8/8/4k3/8/8/8/8/Q3K3 w - - 98 100"),
		"insufficient pieces": chess(t, "8/8/4k3/8/8/8/3r4/2B1K3 w - - 0 1"),
	} {
		if line := checked(t, newEngine(t), pos, search.Limits{Depth: 12}).Lines[0]; line.Score != 0 {
			t.Errorf("%s: score %d, want 0", name, line.Score)
		}
	}
}

func TestContemptShiftsTheDraw(t *testing.T) {
	pos := chess(t, "8/8/4k3/8/8/8/8/Q3K3 w - - 98 100")
	for _, contempt := range []int{25, -25} {
		if got := checked(t, newEngine(t), pos, search.Limits{Depth: 4, Contempt: contempt}).Lines[0].Centipawns; got != -contempt {
			t.Errorf("with contempt %d a draw reads %d", contempt, got)
		}
	}
}

func TestNoLegalMove(t *testing.T) {
	for fen, mated := range map[string]bool{"2R3k1/5ppp/8/8/8/8/5PPP/6K1 b - - 1 1": true, "7k/5Q2/8/8/8/8/8/K7 b - - 0 1": false} {
		reports := 0
		result := newEngine(t).Search(t.Context(), chess(t, fen), search.Limits{Depth: 5}, func(search.Report) { reports++ })
		moves, mates := result.Lines[0].Score.Mate()
		if result.Move != position.NoMove || reports != 1 || mates != mated || moves != 0 || result.Lines[0].Depth != 0 {
			t.Errorf("%s: %d reports, result %+v", fen, reports, result)
		}
	}
}

func TestMultiPV(t *testing.T) {
	pos := chess(t, kiwipete)
	for asked, want := range map[int]int{0: 1, 3: 3, 500: 48} {
		lines := checked(t, newEngine(t), pos, search.Limits{Depth: 4, MultiPV: asked}).Lines
		sorted := slices.IsSortedFunc(lines, func(a, b search.Line) int { return int(b.Score - a.Score) })
		if len(lines) != want || !sorted || slices.ContainsFunc(lines, func(l search.Line) bool { return l.Depth != 4 }) {
			t.Errorf("MultiPV %d: got %+v", asked, lines)
		}
	}
}

func TestSearchMoves(t *testing.T) {
	pos := chess(t, "6k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1")
	quiet, mating, illegal := move(t, pos, "h2h3"), move(t, pos, "c1c8"), position.Move(12345)
	for want, moves := range map[position.Move][]position.Move{quiet: {illegal, quiet, quiet}, mating: {illegal}} {
		if got := checked(t, newEngine(t), pos, search.Limits{Depth: 5, Moves: moves}).Move; got != want {
			t.Errorf("played %s, want %s", pos.FormatMove(got), pos.FormatMove(want))
		}
	}
}

// Whole games reach repetitions, mates and searches cut off at every stage.
func TestLinesHoldOverGames(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, start := range starts(t) {
		for threads := 1; threads <= 2; threads++ {
			engine, pos := newEngine(t), start.Clone()
			if err := engine.SetThreads(threads); err != nil {
				t.Fatal(err)
			}
			for ply := 0; ply < 200 && !position.Judge(pos).Over(); ply++ {
				result := checked(t, engine, pos, search.Limits{Nodes: 1 + rng.Uint64N(1500), MultiPV: 1 + rng.IntN(5)/4})
				if pos.State().Turn == position.Black && rng.IntN(4) == 0 {
					playRandom(pos, rng)
				} else {
					position.Play(pos, result.Move)
				}
			}
		}
	}
}

func TestNewGameRestoresAFreshEngine(t *testing.T) {
	for _, pos := range starts(t) {
		engine, limits := newEngine(t), search.Limits{Depth: 8}
		first := checked(t, engine, pos, limits)
		warm := checked(t, engine, pos, limits)
		engine.NewGame()
		again := checked(t, engine, pos, limits)
		if again.Nodes != first.Nodes || !slices.Equal(again.Lines[0].PV, first.Lines[0].PV) || warm.Nodes == first.Nodes {
			t.Errorf("%s: %d nodes fresh, %d warm, %d after NewGame", pos.Rules().Name, first.Nodes, warm.Nodes, again.Nodes)
		}
	}
}

func TestNodesAllocateNothing(t *testing.T) {
	for _, pos := range starts(t) {
		engine := newEngine(t)
		allocations := func(nodes uint64) float64 {
			return testing.AllocsPerRun(2, func() { engine.Search(t.Context(), pos, search.Limits{Nodes: nodes}, nil) })
		}
		// A longer line may grow a buffer or two.
		if short, long := allocations(500), allocations(50_000); long > short+20 {
			t.Errorf("%s: %v allocations in a short search, %v in a long one", pos.Rules().Name, short, long)
		}
	}
}
