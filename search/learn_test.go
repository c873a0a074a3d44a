package search

import (
	"cmp"
	"testing"

	"halftwist/position"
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

func TestACutoffRewardsItsMoveAndBlamesTheEarlierOnes(t *testing.T) {
	l := newLab(t, kingsAndPawns, &script{here: 1, others: 1, after: map[string]int{"a2a3": 300}})
	l.params.SwingBonus = 0
	l.tt.store(l.state.Key, newEntry(l.move("h2h4"), noBound, false, 0, 0, 1))
	l.search(l.frame, 99, 100, 1, cutNode)
	rating := func(m position.Move) int { return l.history.of(l.frame, l.describe(m)) }
	if best, vain := rating(l.move("a2a3")), rating(l.move("h2h4")); best <= 0 || vain >= 0 || l.frame.killer != l.move("a2a3") {
		t.Errorf("the best move has %d, and the one tried in vain %d", best, vain)
	}
}
