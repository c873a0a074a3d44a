package search

import (
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

// script is an evaluator that scores a whole line, for White, by its first move. So a
// test decides what a search will find, whatever the networks and margins are.
type script struct {
	// here is the score before any move, and others that after a move which after lacks.
	here, others int
	after        map[string]int

	pos position.Position
	// deepest is the length of the longest line that was evaluated after each first move.
	deepest map[string]int
}

func (s *script) Reset(root position.Position) { s.pos, s.deepest = root, map[string]int{} }

func (s *script) Evaluate(line []position.Change) int {
	score := s.here
	if line = line[min(1, len(line)):]; len(line) > 0 { // the lab's node is at ply 1
		rules := s.pos.Rules()
		first := rules.SquareName(line[0].Removed[0].Square) + rules.SquareName(line[0].Added[0].Square)
		s.deepest[first] = max(s.deepest[first], len(line))
		var scripted bool
		if score, scripted = s.after[first]; !scripted {
			score = s.others
		}
	}
	if s.pos.State().Turn == position.Black {
		return -score
	}
	return score
}

// lab is a worker that stands at a node below the root.
type lab struct {
	*worker
	t      *testing.T
	frame  *frame
	engine *Engine
}

func newLab(t *testing.T, fen string, s *script) lab {
	t.Helper()
	pos := parseChess(t, fen)
	e := New(Setup{NewEvaluator: func() eval.Evaluator { return s }})
	t.Cleanup(e.Close)
	e.allocate(pos.Rules())
	j := newJob(t.Context(), Limits{}, &e.setup, nil)
	j.workers = e.workers
	j.listRootMoves(pos)
	w := j.leader()
	w.begin(j, pos)
	w.rootDepth, w.frames[0].staticEval = 20, noScore
	w.params.stopPruning()
	w.params.IIRDepth, w.params.SingularDepth, w.params.ProbCutDepth = MaxDepth, MaxDepth, MaxDepth
	return lab{w, t, &w.frames[1], e}
}

func parseChess(t *testing.T, fen string) position.Position {
	t.Helper()
	pos, _, err := standard.Parse(fen, false)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func (l lab) move(text string) position.Move {
	l.t.Helper()
	m, err := l.pos.ParseMove(text)
	if err != nil {
		l.t.Fatalf("%s: %v", text, err)
	}
	return m
}

// node enters the lab's node with a null window below beta, as far as search does before it prunes.
func (l lab) node(beta, depth int, kind nodeKind) *node {
	n := new(node)
	l.enter(n, l.frame, beta-1, beta, kind)
	n.depth = depth
	l.probeTT(n)
	l.evaluate(n)
	l.resolveTTMove(n)
	return n
}
