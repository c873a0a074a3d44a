package game

import (
	"halftwist/eval"
	"halftwist/position"
)

// Tables returns the endgame tables that the engines are given for a game, or nil.
func (c EngineConfig) Tables(rules *position.Rules) eval.Prober {
	v, err := lookUp(rules.Name)
	if err != nil {
		return nil
	}
	return c.Library.setup(v).Prober
}
