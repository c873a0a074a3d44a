package search

import (
	"testing"

	"halftwist/position"
)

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

func TestPawnHistoryServesOnlyTheSamePawns(t *testing.T) {
	l := newLab(t, kingsAndPawns, &script{here: 1})
	m := l.describe(l.move("e1d1"))
	l.history.rate(l.node(0, 1, allNode).frame, m, 1000)
	for fen, want := range map[string]int16{"3k4/p6p/8/8/8/8/P6P/4K3 w - - 0 1": 1000, "4k3/1p5p/8/8/8/8/P6P/4K3 w - - 0 1": 0} {
		l.pos = parseChess(t, fen)
		l.state = l.pos.State()
		if got := l.history.withPawns(l.node(0, 1, allNode).frame)[m.slot]; got != want {
			t.Errorf("%s: %d, not %d", fen, got, want)
		}
	}
}

func TestANewSearchAgesTheButterflyHistory(t *testing.T) {
	l := newLab(t, kingsAndPawns, &script{here: 1})
	l.params.HistoryAgeing, l.job.limits.Depth = 16, 0
	good, bad := &l.history.butterfly[l.describe(l.move("e1d1")).butterfly], &l.history.butterfly[l.describe(l.move("e1f1")).butterfly]
	*good, *bad = 1000, -1000
	if l.deepen(); *good != 750 || *bad != -750 {
		t.Errorf("1000 and -1000 became %d and %d", *good, *bad)
	}
}
