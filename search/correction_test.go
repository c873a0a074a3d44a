package search

import (
	"cmp"
	"testing"
)

func TestCorrectionHistoryFollowsTheSearch(t *testing.T) {
	const here = 100
	for _, c := range []struct {
		why, fen string
		script   script
		sign     int
	}{
		{"every move does better", kingsAndPawns, script{here: here, others: 600}, +1},
		{"every move does worse", kingsAndPawns, script{here: here, others: -400}, -1},
		{"a capture explains the gain", rookEnPrise, script{here: here, others: here, after: map[string]int{"e4d5": 600}}, 0},
	} {
		l := newLab(t, c.fen, &c.script)
		l.search(l.frame, -infinity, infinity, 1, pvNode)
		if n := l.node(0, 1, allNode); n.rawEval != here || cmp.Compare(n.staticEval, here) != c.sign {
			t.Errorf("%s, and %d is corrected to %d", c.why, n.rawEval, n.staticEval)
		}
	}
}

func TestACorrectionServesOnlyLikePositions(t *testing.T) {
	l := newLab(t, kingsAndPawns, &script{here: 100, others: 900})
	l.search(l.frame, -infinity, infinity, 1, pvNode)
	own := l.correction(l.frame)
	correctionOf := func(fen string) int {
		l.pos = parseChess(t, fen)
		l.state = l.pos.State()
		return l.correction(l.frame)
	}
	samePawns, unlike := correctionOf("3k4/p6p/8/8/8/8/P6P/3K4 w - - 0 1"), correctionOf("3k4/1p5p/8/8/8/8/P6P/3K4 w - - 0 1")
	if own <= samePawns || samePawns <= 0 || unlike != 0 {
		t.Errorf("%d for the position, %d with its pawns, and %d with nothing in common", own, samePawns, unlike)
	}
}

func TestATeamOfThreadsSharesItsCorrections(t *testing.T) {
	l := newLab(t, kingsAndPawns, &script{here: 100, others: 900})
	if err := l.engine.SetThreads(teamSize + 1); err != nil {
		t.Fatal(err)
	}
	l.engine.allocate(l.rules)
	l.search(l.frame, -infinity, infinity, 1, pvNode)
	learnt := l.correction(l.frame)
	correctionOf := func(thread int) int {
		w := l.engine.workers[thread]
		w.params, w.state = l.params, l.state
		return w.correction(&w.frames[1])
	}
	if member, stranger := correctionOf(teamSize-1), correctionOf(teamSize); learnt <= 0 || member != learnt || stranger != 0 {
		t.Errorf("the leader learnt %d, its team has %d, and the next team %d", learnt, member, stranger)
	}
	if l.engine.NewGame(); correctionOf(teamSize-1) != 0 {
		t.Error("a new game keeps the team's corrections")
	}
}

func TestAMulticutTeachesOnlyAGain(t *testing.T) {
	for score, sign := range map[int]int{400: +1, 50: 0} {
		l := newLab(t, kingsAndPawns, &script{here: 100})
		if l.learnFromMulticut(l.node(0, 8, cutNode), score); cmp.Compare(l.correction(l.frame), 0) != sign {
			t.Errorf("a score of %d corrects 100 by %d", score, l.correction(l.frame))
		}
	}
}
