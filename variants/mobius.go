package variants

import (
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

func mobiusChess() *Variant {
	return &Variant{
		Name:    mobius.Rules().Name,
		Rules:   mobius.Rules(),
		aliases: []string{"möbius", "moebius", "mobiuschess", "möbiuschess"},
		parse:   func(fen string) (position.Position, []string, error) { return mobius.Parse(fen) },
		setup: func() search.Setup {
			params := search.DefaultParams()
			params.UnitsPerPawn = 150
			return search.Setup{NewEvaluator: mobius.NewEvaluator, Params: params}
		},
	}
}
