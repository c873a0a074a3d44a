package handicap

import (
	"math"

	"halftwist/position"
)

// What a glance weighs, in centipawns. The evaluation and whim together stay
// below a pawn, so any capture is more tempting than any quiet move.
const (
	evaluationLimit = 30
	whim            = 30
	// heedless is a recklessness that no exchange can exceed.
	heedless = 10_000
)

// glance returns the move that looks best before thinking about any reply: mate,
// or else the biggest capture, or else a move that improves the position.
func (p *Player) glance(moves []position.Move) position.Move {
	evaluator := p.Evaluator
	evaluator.Reset(p.Pos)
	before := evaluator.Evaluate(nil)

	unnoticed := p.recklessness - p.Chance.IntN(p.recklessness*3/4+1)
	best, highest := moves[0], math.MinInt
	line := make([]position.Change, 1)
	for _, m := range moves {
		appeal := p.temptation(m, unnoticed) + p.Chance.IntN(whim)

		p.Pos.Make(m, &line[0])
		mates := p.Pos.State().InCheck && !p.Pos.HasMoves()
		gain := (-evaluator.Evaluate(line) - before) * 100 / p.UnitsPerPawn
		p.Pos.Unmake(m)

		if mates {
			return m
		}
		// Squashed, not clipped, so that the better-looking of two moves still leads.
		appeal += int(evaluationLimit * math.Tanh(float64(gain)/(2*evaluationLimit)))
		if appeal > highest {
			best, highest = m, appeal
		}
	}
	return best
}

// temptation returns the material that a move wins on the spot, less a penalty
// if the exchange on its square loses more than would go unnoticed.
func (p *Player) temptation(m position.Move, unnoticed int) int {
	values := &p.Pos.Rules().Values
	won := values[m.Captured()] + values[m.Promotion()]
	if !p.Pos.SEE(m, -unnoticed) {
		return won - heedless
	}
	return won
}
