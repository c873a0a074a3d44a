package search_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/position"
	"halftwist/search"
)

func TestNodeLimits(t *testing.T) {
	pos := chess(t, kiwipete)
	if got := checked(t, newEngine(t), pos, search.Limits{Nodes: 12345}).Nodes; got != 12345 {
		t.Errorf("a limit of 12345 nodes gave %d", got)
	}
	soft := checked(t, newEngine(t), pos, search.Limits{SoftNodes: 12345})
	whole := checked(t, newEngine(t), pos, search.Limits{Depth: soft.Depth})
	before := checked(t, newEngine(t), pos, search.Limits{Depth: soft.Depth - 1})
	if soft.Nodes != whole.Nodes || soft.Nodes < 12345 || before.Nodes >= 12345 {
		t.Errorf("a soft limit of 12345 gave %d nodes; its last iterations end at %d and %d", soft.Nodes, before.Nodes, whole.Nodes)
	}
}

func TestNoTimeStillGivesASoundMove(t *testing.T) {
	pos := chess(t, "4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1")
	for _, limits := range []search.Limits{
		{Nodes: 1},
		{MoveTime: time.Nanosecond},
		{MoveTime: time.Hour, Start: time.Now().Add(-2 * time.Hour)},
		{Clock: &search.Clock{}},
		{Clock: &search.Clock{Remaining: -time.Minute, Increment: time.Hour, MovesToGo: -5}},
	} {
		if result := checked(t, newEngine(t), pos, limits); pos.FormatMove(result.Move) != "e4d5" || result.Depth != 1 {
			t.Errorf("%+v: played %s at depth %d", limits, pos.FormatMove(result.Move), result.Depth)
		}
	}
}

func TestStopsInAnEndlessFirstIteration(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	pos := chess(t, "q3QQrk/q2Qqqbr/2q3Q1/2Q3Qq/8/8/RBq1Q3/KRq1qQ1Q w - - 0 1")
	if result := newEngine(t).Search(ctx, pos, search.Limits{}, nil); !result.Move.IsNoisy() || result.Nodes > 10_000 {
		t.Errorf("got %+v", result)
	}
	pos = chess(t, "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1")
	if result := checked(t, newEngine(t), pos, search.Limits{Nodes: 1, MultiPV: 3}); !result.Move.IsNoisy() || len(result.Lines) != 3 {
		t.Errorf("got %+v", result)
	}
}

func TestResultIsHeldBack(t *testing.T) {
	for _, release := range []string{"stop infinite", "stop ponder", "ponderhit"} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			hit, results := make(chan struct{}), make(chan search.Result, 1)
			limits := search.Limits{Depth: 3, Infinite: true}
			if release != "stop infinite" {
				limits = search.Limits{Depth: 3, Clock: &search.Clock{}, PonderHit: hit}
			}
			pos, engine := chess(t, "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"), newEngine(t)
			go func() { results <- engine.Search(ctx, pos, limits, nil) }()
			if synctest.Wait(); len(results) > 0 {
				t.Fatalf("answered before %s", release)
			}
			if release == "ponderhit" {
				close(hit)
			} else {
				stop()
			}
			if result := <-results; result.Depth != 3 || result.Ponder == position.NoMove {
				t.Errorf("after %s: %+v", release, result)
			}
		})
	}
}

func TestLongSearchNamesItsCurrentMove(t *testing.T) {
	pos, firsts := chess(t, kiwipete), 0
	limits := search.Limits{Nodes: 60_000, Start: time.Now().Add(-time.Minute)}
	result := newEngine(t).Search(t.Context(), pos, limits, func(r search.Report) {
		if len(r.Lines) == 0 && (r.CurrentMove == position.NoMove || pos.Resolve(r.CurrentMove) != r.CurrentMove) {
			t.Errorf("a report has neither lines nor a legal move: %+v", r)
		}
		if r.CurrentMoveNumber == 1 {
			firsts++
		}
	})
	if firsts == 0 || result.HashFull == 0 || len(result.Lines) != 1 {
		t.Errorf("%d reports of a first move, and the result %+v", firsts, result)
	}
}

func TestEngineSettings(t *testing.T) {
	engine, pos := newEngine(t), chess(t, kiwipete)
	for _, err := range []error{engine.SetHash(0), engine.SetHash(search.MaxHash + 1), engine.SetThreads(0), engine.SetThreads(search.MaxThreads + 1)} {
		if err == nil {
			t.Error("a value out of range was accepted")
		}
	}
	for _, size := range []int{5, 1, 3} {
		if engine.SetHash(size) != nil || engine.SetThreads(size) != nil {
			t.Fatalf("%d was refused", size)
		}
		engine.Prepare(pos.Rules())
		checked(t, engine, pos, search.Limits{Nodes: 5000})
	}
	engine.Close()
	for _, pos := range starts(t) {
		checked(t, engine, pos, search.Limits{Depth: 3})
	}
}
