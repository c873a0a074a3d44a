package search_test

import (
	"slices"
	"testing"

	"halftwist/search"
)

func TestMateLimitIsExact(t *testing.T) {
	for name, c := range map[string]struct {
		fen     string
		limits  search.Limits
		mates   []int // of each line, or 0
		settled int
	}{
		"both keys":                     {"rn2N3/8/4R3/B3R3/3kP1N1/K2n4/8/1q6 w", search.Limits{Mate: 2, MultiPV: 2}, []int{2, 2}, 1},
		"a lone key":                    {"8/8/8/2ppp3/2pkp3/2ppp3/7K/5N1Q w", search.Limits{Mate: 4, MultiPV: 2}, []int{4, 0}, 4},
		"zugzwang":                      {"4b3/4p3/4Ppp1/2k4p/3p1KpP/3P2P1/8/8 b", search.Limits{Mate: 4}, []int{4}, 3},
		"the shortest":                  {"kbK5/pp6/1P6/8/8/8/8/R7 w", search.Limits{Mate: 200}, []int{2}, 1},
		"longer keys":                   {"k7/8/1K6/8/8/8/8/7R w", search.Limits{Mate: 2, MultiPV: 3}, []int{1, 2, 2}, 1},
		"none":                          {"4k3/4p3/8/8/8/8/4P3/4K3 w", search.Limits{Mate: 3}, []int{0}, 3},
		"none ever":                     {"4k3/8/8/8/8/8/8/4KN2 w", search.Limits{Mate: 99}, []int{0}, 99},
		"being mated after a sacrifice": {"1kBK4/P2N3p/3Pp1P1/1p2b2p/3n4/3n1r1R/2r2p2/2NbQ3 b", search.Limits{Mate: 3}, []int{-3}, 3},
		"being mated":                   {"kbK5/pp6/RP6/8/8/8/8/8 b", search.Limits{Mate: 3, MultiPV: 2}, []int{-1, -1}, 3},
	} {
		for threads := 1; threads <= 2; threads++ {
			engine := newEngine(t)
			if err := engine.SetThreads(threads); err != nil {
				t.Fatal(err)
			}
			result := checked(t, engine, chess(t, c.fen), c.limits)
			var mates []int
			for _, line := range result.Lines {
				moves, _ := line.Score.Mate()
				if moves > c.limits.Mate {
					moves = 0
				}
				mates = append(mates, moves)
			}
			if !slices.Equal(mates, c.mates) || result.MatesSettled != c.settled {
				t.Errorf("%s, %d threads: mates %v, settled to %d", name, threads, mates, result.MatesSettled)
			}
		}
	}
}

func TestMateBeyondTheProverIsStillFound(t *testing.T) {
	pos := chess(t, "8/8/8/8/3k4/8/R7/1R5K w")
	result := checked(t, newEngine(t), pos, search.Limits{Mate: 20, Nodes: 300_000})
	if moves, _ := result.Lines[0].Score.Mate(); moves <= result.MatesSettled+1 {
		t.Errorf("mate in %d, settled to %d", moves, result.MatesSettled)
	}
}

func TestProverHeedsOtherLimits(t *testing.T) {
	const nodes, slack = 30_000, 256
	result := checked(t, newEngine(t), chess(t, kiwipete), search.Limits{Mate: 5, Nodes: nodes})
	if result.Nodes < nodes || result.Nodes > nodes+slack || result.MatesSettled >= 5 {
		t.Errorf("%d nodes, settled to %d", result.Nodes, result.MatesSettled)
	}
}
