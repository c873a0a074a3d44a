package nnue

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"halftwist/eval"
	"halftwist/internal/memory"
	"halftwist/position"
)

// The units that all networks share.
const (
	// InputUnit is the integer that stands for an input weight, or an activation, of 1.
	InputUnit = 255
	// OutputUnit is the integer that stands for an output weight of 1.
	OutputUnit = 64
)

const (
	widthStep, maxWidth = 128, 4096
	maxKingBuckets      = 32
	// maxRows lets 16 bits number all input rows.
	maxRows = 1 << 16
	// maxOutputWeight lets a weight times an activation fit 16 bits.
	maxOutputWeight = 127
)

// Shape says how large a network is.
type Shape struct {
	// Width is the length of one side's accumulator: a multiple of 128, up to 4096.
	Width int
	// KingBuckets numbers the king bucket of each case that the feature set tells apart. In
	// chess those are the king's squares from a1 to d1, up to a8 to d8.
	KingBuckets [32]uint8
}

// KingBucketCount returns the number of king buckets.
func (s *Shape) KingBucketCount() int { return int(slices.Max(s.KingBuckets[:])) + 1 }

// inputs names a feature set, and gives the sizes that the network has for it.
type inputs struct {
	name                   string
	bucketRows, commonRows int
}

// firstInputs are those of every file of version 1.
var firstInputs = inputs{name: "chess-men", bucketRows: 2 * 6 * 64}

// Network holds the weights. Evaluators share it, and it must not change while
// any is in use.
type Network struct {
	Shape
	inputs inputs
	// bucketed holds Width weights for each row of each king bucket, and common
	// for each of the rows that the buckets share.
	bucketed []int16
	common   []int8
	// outputs holds, for each output bucket, Width weights for the mover's accumulator
	// and Width for the opponent's. None is beyond ±127. Layered outputs leave it unused.
	outputs []int16
	// biases are in InputUnit times OutputUnit, unless the outputs are layered.
	biases [eval.OutputBuckets]int32
	// first and later are nil unless the outputs are layered.
	first []firstGroup
	later []laterLayers
}

// Layered reports whether each output bucket is three small layers, and not one.
func (n *Network) Layered() bool { return n.first != nil }

func (n *Network) addLayers() {
	n.first, n.later = memory.Aligned[firstGroup](eval.OutputBuckets*2*n.Width/4), memory.Aligned[laterLayers](eval.OutputBuckets)
}

func newNetwork(shape Shape, in inputs) (*Network, error) {
	switch rows := shape.KingBucketCount()*in.bucketRows + in.commonRows; {
	case shape.Width < widthStep || shape.Width > maxWidth || shape.Width%widthStep != 0:
		return nil, fmt.Errorf("the width is %d, and must be a multiple of %d up to %d", shape.Width, widthStep, maxWidth)
	case shape.KingBucketCount() > maxKingBuckets:
		return nil, fmt.Errorf("there are %d king buckets, and %d is the most", shape.KingBucketCount(), maxKingBuckets)
	case in.bucketRows < 1 || rows > maxRows:
		return nil, fmt.Errorf("it has %d rows of inputs, %d to a king bucket, and may have from 1 to %d", rows, in.bucketRows, maxRows)
	case in.name == "" || len(in.name) > maxNameLength:
		return nil, fmt.Errorf("the name of its inputs, %q, must have from 1 to %d bytes", in.name, maxNameLength)
	}
	return &Network{
		inputs:   in,
		Shape:    shape,
		bucketed: memory.Aligned[int16](shape.KingBucketCount() * in.bucketRows * shape.Width),
		outputs:  memory.Aligned[int16](eval.OutputBuckets * 2 * shape.Width),
		common:   memory.Aligned[int8](in.commonRows * shape.Width),
	}, nil
}

// FeatureSetName names the feature set that the network was trained on.
func (n *Network) FeatureSetName() string { return n.inputs.name }

// FeatureSet returns the network's way to see a board's game, or an error if it
// was made for another game.
func (n *Network) FeatureSet(board position.Position) (eval.FeatureSet, error) {
	in := n.inputs
	set, err := featureSet(board, in.name, n.KingBuckets)
	if err != nil {
		return nil, err
	}
	if layout := set.Layout(); layout.BucketRows != in.bucketRows || layout.CommonRows != in.commonRows {
		return nil, fmt.Errorf("it has the wrong number of rows for the inputs %q", in.name)
	}
	return set, nil
}

func featureSet(board position.Position, name string, kingBuckets [32]uint8) (eval.FeatureSet, error) {
	source, ok := board.(eval.FeatureBoard)
	if !ok {
		return nil, fmt.Errorf("%s has no inputs called %q", board.Rules().Name, name)
	}
	return source.FeatureSet(name, kingBuckets)
}

//go:embed default.nnue
var embeddedFile string

var embedded = sync.OnceValue(func() *Network {
	network, err := Read(strings.NewReader(embeddedFile))
	if err != nil {
		panic("this build embeds a bad network: " + err.Error())
	}
	return network
})

// Embedded returns the built-in chess network, which it unpacks at the first call.
func Embedded() *Network { return embedded() }
