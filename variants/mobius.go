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
			return search.Setup{NewEvaluator: mobius.NewEvaluator, Params: mobiusParams(), Prober: builtInMobiusTables}
		},
		load: mobius.LoadEvaluator,
	}
}

// mobiusTunables holds the strip's values where they differ from chess's, which are the
// defaults. When a default changes, its old value belongs here.
var mobiusTunables = map[string]int{
	"TimeShare": 42, "IncrementShare": 560, "AspirationWindow": 22, "PolicyWorth": 98, "MaterialWorth": 35,
	"PawnCorrection": 48, "NonPawnCorrection": 41, "MoveCorrection": 40,
	"RFPBase": 20, "RFPMargin": 80, "RFPImproving": 85, "RFPCutNode": 25, "RFPDoubt": 64,
	"RazorBase": 380, "RazorMargin": 280, "NullBase": 220, "ProbCutMargin": 250, "SingularDepth": 6, "DoubleMargin": 14,
	"LMPBase": 4, "LMPGrowth": 21, "FutilityBase": 130, "FutilityMargin": 119, "LosingMargin": 130,
	"HistoryPrune": 4000, "QuietSEE": 14, "NoisySEE": 85, "QuiescenceMargin": 251, "QuiescenceSEE": 35,
	"LMRBase": 952, "LMRGrowth": 426, "LMRNoisy": 800, "LMRCutNode": 1600, "LMRWorsening": 600, "LMRNoisyBest": 900, "LMRCutoffs": 850,
	"LMRPV": 750, "LMRTTPv": 850, "LMRCheck": 783, "LMRKiller": 700, "LMRDoubt": 48, "LMRHistory": 102, "DeeperMargin": 45,
	"BonusPerDepth": 180, "BonusLimit": 1700, "MalusPerDepth": 210, "SwingBonus": 10,
	"AspirationGrowth": 40, "HindsightShorten": 110, "ProbCutTT": 430, "TripleMargin": 90, "QuiescenceTrust": 32,
	"PaceEffort": 1500, "PaceSteady": 700,

	// These terms are off, since no games on the strip have tried them.
	"RFPLead": 0, "RFPLate": 0, "RFPTTMove": 0, "PolicyReduction": 0, "PolicyFutility": 0, "FutilityHistory": 0,
	"LMRShortfall": 0, "RescueMargin": 65536, "FirstBonus": 0, "ResearchBonus": 0, "MalusDecay": 0, "UpsetBonus": 0,
	"RFPPieces": 0, "RFPGrowth": 0, "LMPTTPv": 0, "LMPSurplus": 0, "LMRNoTTMove": 0, "LMRSingular": 0, "LMRLosing": 0,
	"PaceSurprise": 0, "PacePieces": 0,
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
