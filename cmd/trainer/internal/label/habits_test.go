package label

import (
	"testing"

	"halftwist/position"
)

func TestHabitsServeBothSidesAndIgnoreTactics(t *testing.T) {
	const g1, f3, g8, f6, men = 6, 21, 62, 45, 32
	white := position.NewMove(g1, f3, position.NewPiece(position.White, position.Knight), position.NoKind, 0)
	black := position.NewMove(g8, f6, position.NewPiece(position.Black, position.Knight), position.NoKind, 0)
	var h habits
	for _, test := range []struct{ gain, want int }{{-40, -40}, {-30000, worstLoss}, {30000, bestGain}} {
		for range 20 * habitMemory {
			h.learn(white, men, test.gain)
		}
		if got := h.usualGain(black, men); got != test.want {
			t.Errorf("gains of %d made a habit of %d, want %d", test.gain, got, test.want)
		}
	}
	if got := h.usualGain(white, 5); got != 0 {
		t.Errorf("the opening taught %d about the ending", got)
	}
}
