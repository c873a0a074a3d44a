package search

import (
	"math"

	"halftwist/position"
)

// What a glance weighs, in centipawns. Looks and whim together stay below a
// pawn, so any capture is more tempting than any quiet move.
const (
	looksLimit = 30
	whim       = 30
	// heedless is a recklessness that no exchange can exceed.
	heedless = 10_000
)

// glance returns the move that looks best before thinking about any reply: mate,
// or else the biggest capture, or else a move that improves the position.
func (p *player) glance(moves []position.Move) position.Move {
	p.engine.allocate(p.pos.Rules())
	evaluator := p.engine.workers[0].evaluator
	evaluator.Reset(p.pos)
	before := evaluator.Evaluate(nil)

	unnoticed := p.recklessness - p.chance.IntN(p.recklessness*3/4+1)
	best, highest := moves[0], math.MinInt
	line := make([]position.Change, 1)
	for _, m := range moves {
		appeal := p.temptation(m, unnoticed) + p.chance.IntN(whim)

		p.pos.Make(m, &line[0])
		mates := p.pos.State().InCheck && !p.pos.HasMoves()
		gain := p.engine.Params().Centipawns(Score(-evaluator.Evaluate(line) - before))
		p.pos.Unmake(m)

		if mates {
			return m
		}
		// Squashed, not clipped, so that the better-looking of two moves still leads.
		appeal += int(looksLimit * math.Tanh(float64(gain)/(2*looksLimit)))
		if appeal > highest {
			best, highest = m, appeal
		}
	}
	return best
}

// temptation returns the material that a move wins on the spot, less a penalty
// if the exchange on its square loses more than would go unnoticed.
func (p *player) temptation(m position.Move, unnoticed int) int {
	values := &p.pos.Rules().Values
	won := values[m.Captured()] + values[m.Promotion()]
	if !p.pos.SEE(m, -unnoticed) {
		return won - heedless
	}
	return won
}
