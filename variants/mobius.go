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
			return search.Setup{NewEvaluator: mobius.NewEvaluator, Params: mobiusParams(), Prober: builtInMobiusTables}
		},
		load: mobius.LoadEvaluator,
	}
}

// mobiusParams assigns fields because the compiler checks them, as it cannot the names that Set takes.
func mobiusParams() search.Params {
	p := search.DefaultParams()
	p.UnitsPerPawn = 150
	p.TimeShare, p.IncrementShare = 42, 560
	p.AspirationWindow, p.LooksWorth, p.NonPawnCorrection = 22, 98, 41
	p.RFPMargin, p.FutilityMargin, p.LMPBase, p.LMPGrowth, p.QuietExchange = 80, 119, 4, 21, 14
	p.LMRBase, p.LMRGrowth, p.LMRCheck, p.LMRHistory = 952, 426, 783, 102
	p.QuiescenceMargin, p.MaterialWorth = 251, 35
	return p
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
