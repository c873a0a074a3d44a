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
