package search_test

import (
	"testing"
	"testing/synctest"
	"time"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
)

// These tests run on synctest's clock, which only the sleeps below advance.

const evaluationTime = 100 * time.Microsecond

type slowMaterial struct{ material }

func (m *slowMaterial) Evaluate(line []position.Change) int {
	time.Sleep(evaluationTime)
	return m.material.Evaluate(line)
}

func slowEngine(t *testing.T) *search.Engine {
	engine := search.New(search.Setup{NewEvaluator: func() eval.Evaluator { return new(slowMaterial) }})
	t.Cleanup(engine.Close)
	return engine
}

func TestHowTheClockIsSpent(t *testing.T) {
	const minute, ms = time.Minute, time.Millisecond
	for name, c := range map[string]struct {
		fen         string
		limits      search.Limits
		least, most time.Duration
	}{
		"a share of the clock":  {kiwipete, search.Limits{Clock: &search.Clock{Remaining: minute / 4}}, minute / 400, minute / 16},
		"most of the increment": {kiwipete, search.Limits{Clock: &search.Clock{Remaining: 2000 * ms, Increment: 1500 * ms}}, 300 * ms, 1000 * ms},
		"the last move":         {kiwipete, search.Limits{Clock: &search.Clock{Remaining: 1000 * ms, MovesToGo: 1}}, 300 * ms, 800 * ms},
		"a fixed time":          {kiwipete, search.Limits{MoveTime: 500 * ms, MoveOverhead: 100 * ms}, 400 * ms, 430 * ms},
		"the only move":         {"r3k2r/ppp2ppp/8/8/8/8/PPP3qP/R6K w", search.Limits{Clock: &search.Clock{Remaining: minute}}, 0, minute / 100},
		"a sure mate":           {"r3k2r/ppp2ppp/8/8/8/5b1q/PPP2P1P/R4RK1 b", search.Limits{Clock: &search.Clock{Remaining: minute}}, 0, minute / 100},
	} {
		synctest.Test(t, func(t *testing.T) {
			if spent := checked(t, slowEngine(t), chess(t, c.fen), c.limits).Elapsed; spent < c.least || spent > c.most {
				t.Errorf("%s: spent %v, want %v to %v", name, spent, c.least, c.most)
			}
		})
	}
}

func TestTimeSpentPonderingCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pondered = 2 * time.Second
		hit := make(chan struct{})
		time.AfterFunc(pondered, func() { close(hit) })
		limits := search.Limits{Clock: &search.Clock{Remaining: 5 * time.Second}, PonderHit: hit}
		if late := checked(t, slowEngine(t), chess(t, kiwipete), limits).Elapsed - pondered; late < 0 || late > 300*evaluationTime {
			t.Errorf("answered %v after the ponder hit", late)
		}
	})
}

const probeTime = 8 * time.Millisecond

// disk stands in for tables that are slow to read, and know every position after
// a capture to be drawn.
type disk struct{ pieces, minDepth int }

func (d disk) MaxPieces() int                                    { return d.pieces }
func (d disk) MinDepth() int                                     { return d.minDepth }
func (disk) RankMoves(position.Position, []eval.RankedMove) bool { return false }

func (disk) Probe(position.Position) (eval.Verdict, bool) {
	time.Sleep(probeTime)
	return eval.Verdict{Share: position.Draw}, true
}

func TestSlowTablesDoNotOverrunTheClock(t *testing.T) {
	for moveTime := 50 * time.Millisecond; moveTime < 200*time.Millisecond; moveTime += 37 * time.Millisecond {
		synctest.Test(t, func(t *testing.T) {
			engine := newEngine(t)
			engine.SetProber(disk{pieces: 31})
			if late := checked(t, engine, chess(t, kiwipete), search.Limits{MoveTime: moveTime}).Elapsed - moveTime; late > probeTime {
				t.Errorf("a move time of %v overran by %v", moveTime, late)
			}
		})
	}
}

func TestShallowNodesSkipCostlyTables(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for minDepth, probes := range map[int]bool{1: true, 9: false} {
			engine := newEngine(t)
			engine.SetProber(disk{pieces: 4, minDepth: minDepth})
			if hits := checked(t, engine, chess(t, "7k/7p/8/8/8/1n6/P7/1K6 w"), search.Limits{Depth: 3}).TableHits; (hits > 0) != probes {
				t.Errorf("%d probes from depth %d", hits, minDepth)
			}
		}
	})
}
