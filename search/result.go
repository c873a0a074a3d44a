package search

import (
	"errors"
	"fmt"

	"halftwist/eval"
	"halftwist/position"
)

// String returns the move in SAN, such as "Nf3", or why there is none.
func (r Result) String() string {
	switch {
	case r.Err != nil:
		return r.Err.Error()
	case r.Move == position.NoMove:
		return "no legal move"
	}
	return r.SAN
}

// named spells out the move, which means nothing without its position.
func (r Result) named(pos position.Position) Result {
	if r.Move != position.NoMove {
		r.UCI, r.SAN = pos.FormatMove(r.Move), position.FormatSAN(pos, r.Move)
	}
	return r
}

// admit readies the engine for a position, or tells why it cannot search it.
func (e *Engine) admit(pos position.Position) error {
	switch {
	case pos == nil:
		return errors.New("there is no position to search")
	case e.setup.NewEvaluator == nil:
		return errors.New("the engine has no evaluator: make it with variants.NewEngine")
	}
	e.allocate(pos.Rules())
	if specialist, ok := e.workers[0].evaluator.(eval.Specialist); ok && !specialist.Knows(pos) {
		return fmt.Errorf("this engine is set up for another board than %s's: make one with variants.NewEngine(%[1]q)", pos.Rules().Name)
	}
	return nil
}

// MateIn is the inverse of Score.Mate.
func MateIn(moves int) Score {
	if moves > 0 {
		return Score(max(mate-2*min(moves, mate)+1, slowMate))
	}
	return Score(min(-mate-2*max(moves, -mate), -slowMate))
}

// ScoreOf reads the centipawns that any engine shows, a table win's included.
func (p *Params) ScoreOf(centipawns int) Score {
	switch distance := tableWinCentipawns - centipawns; {
	case centipawns < 0:
		return -p.ScoreOf(-centipawns)
	case distance >= 0 && distance <= tableWin-provenWin:
		return Score(tableWin - distance)
	}
	return min(p.FromCentipawns(min(centipawns, tableWinCentipawns)), provenWin-1)
}
