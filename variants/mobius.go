package variants

import (
	"strings"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
	"halftwist/variants/mobius/endgame"
)

// builtInMobiusTables is filled once, at first need, for every engine.
var builtInMobiusTables = new(endgame.Tables)

func mobiusChess() *Variant {
	return &Variant{
		Name:    mobius.Rules().Name,
		Rules:   mobius.Rules(),
		aliases: []string{"möbius", "moebius", "mobiuschess", "möbiuschess"},
		parse:   func(fen string) (position.Position, []string, error) { return mobius.Parse(fen) },
		setup: func() search.Setup {
			params := search.DefaultParams()
			params.UnitsPerPawn = 150
			params.LooksWorth, params.TimeShare, params.IncrementShare = 100, 42, 560 // unlike Set, fields are checked by the compiler
			params.AspirationWindow, params.LMPBase, params.LMPGrowth = 22, 4, 21
			return search.Setup{NewEvaluator: mobius.NewEvaluator, Params: params, Prober: builtInMobiusTables}
		},
		load: mobius.LoadEvaluator,
	}
}

// SetMobiusTablePath changes to the Möbius tables in a folder, or to the built-in
// ones alone. Hosts repeat it before every game, so the same folder is read again
// only if a file was missing or refused.
func (l *Library) SetMobiusTablePath(dir string) {
	if dir == l.mobiusPath && l.mobiusTables != nil && len(l.mobiusTables.Loaded()) == len(endgame.Endings()) {
		return
	}
	if l.mobiusPath, l.mobiusTables = dir, nil; dir == "" {
		return
	}
	tables, err := endgame.Open(dir)
	if err != nil {
		for problem := range strings.SplitSeq(err.Error(), "\n") {
			l.note(problem)
		}
	}
	if names := tables.Loaded(); len(names) > 0 {
		l.mobiusTables = tables
		l.note("found Möbius tables for " + strings.Join(names, ", "))
	}
}
