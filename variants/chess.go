package variants

import (
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/standard"
)

func chess(chess960 bool, aliases ...string) *Variant {
	rules := standard.Rules(chess960)
	return &Variant{
		Name:    rules.Name,
		Rules:   rules,
		aliases: aliases,
		parse: func(fen string) (position.Position, []string, error) {
			return standard.Parse(fen, chess960)
		},
		setup: func() search.Setup {
			newEvaluator := func() eval.Evaluator { return nnue.Embedded().NewEvaluator() }
			return search.Setup{NewEvaluator: newEvaluator, Params: search.DefaultParams()}
		},
		load: func(path string) (func() eval.Evaluator, error) {
			network, err := nnue.Load(path)
			if err != nil {
				return nil, err
			}
			return network.NewEvaluator, nil
		},
	}
}
