package variants

import (
	"fmt"
	"math/rand/v2"

	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/standard"
)

func chess(chess960 bool, aliases ...string) *Variant {
	rules := standard.Rules(chess960)
	var shuffle func(*rand.Rand) string
	if chess960 {
		shuffle = func(random *rand.Rand) string {
			number := random.IntN(960)
			return standard.Chess960FEN(number, number)
		}
	}
	return &Variant{
		Name:    rules.Name,
		Rules:   rules,
		aliases: aliases,
		shuffle: shuffle,
		parse: func(fen string) (position.Position, []string, error) {
			return standard.Parse(fen, chess960)
		},
		setup: func() search.Setup {
			newEvaluator := func() eval.Evaluator { return standard.WithEndings(nnue.Embedded().NewEvaluator()) }
			return search.Setup{NewEvaluator: newEvaluator, NewMateEvaluator: standard.NewMateEvaluator, Params: search.DefaultParams()}
		},
		load: func(path string) (func() eval.Evaluator, error) {
			network, err := nnue.Load(path)
			if err != nil {
				return nil, err
			}
			if _, err := network.FeatureSet(&standard.Board{}); err != nil {
				return nil, fmt.Errorf("cannot load the network %s: %w", path, err)
			}
			return func() eval.Evaluator { return standard.WithEndings(network.NewEvaluator()) }, nil
		},
	}
}
