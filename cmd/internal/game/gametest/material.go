package gametest

import (
	"halftwist/cmd/internal/game"
	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
)

// MaterialEngine returns an engine that, for as long as it plays this game, counts
// material and nothing else.
func MaterialEngine(rules *position.Rules) *game.Engine {
	engine := game.NewEngine()
	_ = engine.Use(rules, func(s game.Searcher) error { // a game that is not known fails again at the first search
		params := search.DefaultParams()
		s.(*search.Engine).Configure(search.Setup{Params: params, NewEvaluator: func() eval.Evaluator { return &material{params: params} }})
		return nil
	})
	return engine
}

type material struct {
	board  position.Position
	params search.Params
}

func (m *material) Reset(root position.Position) { m.board = root }

func (m *material) Evaluate([]position.Change) int {
	rules, lead := m.board.Rules(), 0
	for sq := range position.Square(rules.Squares()) {
		if piece := m.board.PieceAt(sq); piece.Color() == m.board.State().Turn {
			lead += rules.Values[piece.Kind()]
		} else {
			lead -= rules.Values[piece.Kind()]
		}
	}
	return int(m.params.FromCentipawns(lead))
}
