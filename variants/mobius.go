package variants

import (
	"strings"
	"sync"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/internal/mobius/endgame"
	"halftwist/variants/mobius"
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
			return search.Setup{
				NewEvaluator: mobius.NewEvaluator, NewMateEvaluator: mobius.NewMateEvaluator,
				Params: mobiusParams(), Prober: builtInMobiusTables,
			}
		},
		load: mobius.LoadEvaluator,
	}
}

// mobiusTunables holds the strip's values where they differ from chess's, which are the
// defaults. When a default changes, its old value belongs here.
var mobiusTunables = map[string]int{
	"AspirationGrowth": 40, "PawnCorrection": 48, "NonPawnCorrection": 41, "MoveCorrection": 40, "HindsightShorten": 110,
	"RazorBase": 380, "RazorMargin": 280, "RFPMargin": 64, "RFPGrowth": 4, "RFPCutNode": 48, "RFPTTMove": 205,
	"RFPPieces": 0, "NullBase": 29, "NullReduction": 4800, "ProbCutMargin": 250, "ProbCutTT": 430, "SingularDepth": 6,
	"DoubleMargin": 14, "TripleMargin": 90, "LMPBase": 4, "LMPGrowth": 17, "LMPTTPv": 626, "LMPSurplus": 22,
	"FutilityMargin": 87, "FutilityHistory": 32, "LosingMargin": 130, "QuietSEE": 55, "NoisySEE": 248, "PolicyWorth": 803,
	"PolicyReduction": 15, "LMRBase": 1158, "LMRGrowth": 346, "LMRNoisy": 800, "LMRCutNode": 1882, "LMRWorsening": 840,
	"LMRNoisyBest": 900, "LMRCutoffs": 850, "LMRPV": 750, "LMRTTPv": 773, "LMRDoubt": 37, "LMRHistory": 94,
	"BonusPerDepth": 230, "BonusLimit": 1700, "SwingBonus": 7, "MalusPerDepth": 336, "MalusLimit": 1400, "HistoryAgeing": 0,
	"QuiescenceMargin": 291, "QuiescenceSEE": 35, "MaterialWorth": 30, "TimeShare": 42, "IncrementShare": 560,
	"PaceEffort": 1500, "PaceSteady": 700, "PacePieces": 0,
}

var mobiusParams = sync.OnceValue(func() search.Params {
	p := search.Params{UnitsPerPawn: 150}
	for name, value := range mobiusTunables {
		if err := p.Set(name, value); err != nil {
			panic(err)
		}
	}
	return p
})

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
