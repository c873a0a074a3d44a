package standard

import (
	"halftwist/eval"
	"halftwist/variants/standard/internal/endings"
	"halftwist/variants/standard/internal/inputs"
	"halftwist/variants/standard/internal/mating"
)

// FeatureSet implements eval.FeatureBoard. The sets are "chess-men" and "chess-threats".
func (b *Board) FeatureSet(name string, kingBuckets [32]uint8) (eval.FeatureSet, error) {
	return inputs.New(name, kingBuckets)
}

// AppendPacked implements eval.FeatureBoard.
func (b *Board) AppendPacked(data []byte) []byte {
	return inputs.AppendPacked(data, &b.pieces, b.State().Turn)
}

// WithEndings adds to an evaluator what a network learns badly: which endings
// cannot be won, and how to give the basic mates. The result follows only a Board.
func WithEndings(inner eval.Evaluator) eval.Evaluator { return endings.Wrap(inner) }

// NewMateEvaluator returns an evaluator for finding mates on a Board.
func NewMateEvaluator() eval.MateEvaluator { return mating.New() }
