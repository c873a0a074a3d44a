package search

import (
	"testing"

	"halftwist/eval"
	"halftwist/position"
)

// besieger is a mate evaluator with a fixed promise for White, which counts its calls.
type besieger struct {
	script
	promise, calls int
}

func (*besieger) Knows(position.Position) bool { return true }
func (*besieger) Attack(position.Color)        {}

func (b *besieger) Promise(_ position.Position, side position.Color) int {
	return when(side == position.White, b.promise)
}

func (b *besieger) Evaluate(line []position.Change) int {
	b.calls++
	return b.script.Evaluate(line)
}

func engineWithHelper(t *testing.T, promise int) (*Engine, *besieger) {
	b := &besieger{script: script{here: 4000, others: 4000}, promise: promise}
	e := New(Setup{
		NewEvaluator:     func() eval.Evaluator { return &script{here: -300, others: -300} },
		NewMateEvaluator: func() eval.MateEvaluator { return b },
	})
	t.Cleanup(e.Close)
	return e, b
}

func TestTheMateHelperRunsOnlyOnAPromise(t *testing.T) {
	const nodes = 20_000
	for promise, runs := range map[int]bool{100: true, -100: false} {
		e, b := engineWithHelper(t, promise)
		result := e.Search(t.Context(), parseChess(t, "r3k3/pp4pp/8/8/8/8/PP4PP/R3K3 w - - 0 1"), Limits{Nodes: nodes}, nil)
		if share := e.mateHelper.nodes; (b.calls > 0) != runs || runs && (share < nodes/4 || share > nodes/2) || result.Nodes > nodes {
			t.Errorf("at a promise of %d it had %d of %d nodes", promise, share, result.Nodes)
		}
		if score := result.Lines[0].Score; score > 0 {
			t.Errorf("its evaluation reached the result, as %d", score)
		}
	}
}

// A mate that only the helper has seen must be reported, and then not left unfinished.
func TestTheMateHelpersMateGetsPlayedOut(t *testing.T) {
	const moves = 3
	pos := parseChess(t, "7k/8/8/5K2/8/8/8/R7 w - - 0 1")
	e, _ := engineWithHelper(t, 100)
	if first := e.Search(t.Context(), pos, Limits{Depth: 1}, nil); first.Lines[0].Score.Decisive() {
		t.Fatal("the mate is too plain to need a helper")
	}
	leader, helper := e.workers[0], e.mateHelper
	j := newJob(t.Context(), Limits{}, &e.setup, nil)
	j.workers = e.workers
	j.listRootMoves(pos)
	helper.start(j, position.White)
	for helper.findings[0].score < mate-(2*moves-1) {
		if helper.takeTurn(leader); helper.nodes > 1_000_000 {
			t.Fatal("the helper finds no mate")
		}
	}
	if helper.finish(leader) != helper.worker {
		t.Error("the leader's estimate was preferred to the helper's mate")
	}

	for !position.Judge(pos).Over() && pos.State().MoveNumber() <= moves {
		position.Play(pos, e.Search(t.Context(), pos, Limits{Depth: 1}, nil).Move)
	}
	if position.Judge(pos).White != position.Win {
		t.Errorf("the game stands at %s", pos.FEN())
	}
}
