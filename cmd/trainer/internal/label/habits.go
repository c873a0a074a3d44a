package label

import "halftwist/position"

// habits learns, as games go by, what each quiet move usually costs its player.
// Trying the cheap ones first finds a sound move after few of the teacher's scores.
type habits struct {
	// gains is indexed by phase, kind of man, and both squares as the mover sees them.
	gains [3][position.KindLimit][64][64]int16
}

const (
	// Greater losses and gains come from tactics, which tell nothing of the move elsewhere.
	worstLoss, bestGain = -250, 50
	// habitMemory is about how many tries of a move are remembered.
	habitMemory = 16
)

func (h *habits) of(m position.Move, men int) *int16 {
	flip := 56 * position.Square(m.Mover().Color())
	return &h.gains[men/12%len(h.gains)][m.Mover().Kind()][(m.From()^flip)&63][(m.To()^flip)&63]
}

// usualGain is 0, which is hopeful, for a move that was never tried.
func (h *habits) usualGain(m position.Move, men int) int { return int(*h.of(m, men)) / habitMemory }

func (h *habits) learn(m position.Move, men, gain int) {
	*h.of(m, men) += int16(min(max(gain, worstLoss), bestGain) - h.usualGain(m, men))
}
