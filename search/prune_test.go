package search

import (
	"testing"

	"halftwist/eval"
	"halftwist/position"
)

const rookEnPrise = "4k3/p6p/8/3r4/4P3/8/P6P/4K3 w - - 0 1"

func TestProbCutNeedsACaptureWellAboveBeta(t *testing.T) {
	const beta, depth, margin = 100, 6, 200
	for gain, cuts := range map[int]bool{margin + 50: true, margin - 50: false} {
		s := &script{here: 10, others: 10, after: map[string]int{"e4d5": beta + gain}}
		l := newLab(t, rookEnPrise, s)
		l.params.ProbCutDepth, l.params.ProbCutMargin, l.params.ProbCutImproving = 5, margin, 0
		score := l.search(l.frame, beta-1, beta, depth, cutNode)
		if short := s.deepest["e4d5"] < depth; score < beta || short != cuts || (l.tt.probe(l.state.Key).depth() < depth) != cuts {
			t.Errorf("%d above beta: score %d from %d plies", gain, score, s.deepest["e4d5"])
		}
	}
}

// passCounter is a position that counts its null moves.
type passCounter struct {
	position.Position
	passes *int
}

func (p passCounter) Clone() position.Position { return passCounter{p.Position.Clone(), p.passes} }

func (p passCounter) MakeNull(change *position.Change) {
	*p.passes++
	p.Position.MakeNull(change)
}

// A null move hides a zugzwang at any depth, and behind a draw that may be the only win.
func TestADrawnScoreEndsNullMoves(t *testing.T) {
	const drawnDepth = 6
	for score, wantLate := range map[int]bool{0: false, 50: true} {
		e := New(Setup{NewEvaluator: func() eval.Evaluator { return &script{here: score, others: score} }})
		t.Cleanup(e.Close)
		p := &e.Params().tuned
		p.DrawnDepth, p.NullBase, p.NullDepth, p.RFPDepth = drawnDepth, 0, 1, 0
		var passes, early int
		pos := passCounter{parseChess(t, "r3k3/pp4pp/8/8/8/8/PP4PP/R3K3 w - - 0 1"), &passes}
		e.Search(t.Context(), pos, Limits{Depth: drawnDepth + 2}, func(r Report) {
			if r.Depth == drawnDepth {
				early = passes
			}
		})
		if early == 0 || (passes > early) != wantLate {
			t.Errorf("at a score of %d: %d null moves, %d of them early", score, passes, early)
		}
	}
}

func TestATTCutoffMustStillHoldAfterItsMove(t *testing.T) {
	const beta, depth = 100, 8
	for _, c := range []struct {
		why   string
		next  entry
		holds bool
	}{
		{"nothing is known", 0, true},
		{"the move still reaches beta", newEntry(position.NoMove, Upper, false, depth, -200, 0), true},
		{"it has since been refuted", newEntry(position.NoMove, Lower, false, depth, -50, 0), false},
	} {
		l := newLab(t, kingsAndPawns, &script{here: 1})
		l.params.TTCheckDepth = depth
		l.tt.store(l.state.Key, newEntry(l.move("h2h4"), Lower, false, depth, 200, 1))
		l.tt.store(l.pos.KeyAfter(l.move("h2h4")), c.next)
		if l.ttCutoff(l.node(beta, depth, cutNode)) != c.holds {
			t.Errorf("%s, and the cutoff holds: %v", c.why, !c.holds)
		}
	}
}

func TestAShallowNodeTakesOnlyTheExpectedCutoff(t *testing.T) {
	l := newLab(t, kingsAndPawns, &script{here: 1})
	l.tt.store(l.state.Key, newEntry(position.NoMove, Lower, false, 6, 200, 1))
	cuts := func(depth int, kind nodeKind) bool { return l.ttCutoff(l.node(100, depth, kind)) }
	if expected, shallow, deep := cuts(2, cutNode), cuts(2, allNode), cuts(6, allNode); !expected || shallow || !deep {
		t.Errorf("expected %v; unexpected and shallow %v, and deep %v", expected, shallow, deep)
	}
}
