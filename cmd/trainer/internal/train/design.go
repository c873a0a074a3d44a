package train

import (
	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/position"
)

// design is what a network sees, and how large it is.
type design struct {
	nnue.Shape
	eval.FeatureLayout
	board       position.Position
	name        string
	set         eval.FeatureSet
	kingBuckets int
	// layered is whether each output bucket is a layer stack.
	layered bool
}

func newDesign(board position.Position, featureSet string, shape nnue.Shape, layered bool) (*design, error) {
	// Only the engine knows which networks it can hold.
	blank, err := nnue.Build(board, featureSet, shape, func(nnue.Part, int, []float32) {})
	if err != nil {
		return nil, err
	}
	set, err := blank.FeatureSet(board)
	if err != nil {
		return nil, err
	}
	return &design{shape, set.Layout(), board, featureSet, set, shape.KingBucketCount(), layered}, nil
}

func (d *design) bucketedRows() int { return d.kingBuckets * d.BucketRows }
