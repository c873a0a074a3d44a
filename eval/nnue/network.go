package nnue

import (
	"cmp"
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
	// Heads is the number of output layers.
	Heads = eval.OutputBuckets
	// InputUnit is the integer that stands for an input weight, or an activation, of 1.
	InputUnit = 255
	// HeadUnit is the integer that stands for an output weight of 1.
	HeadUnit = 64
)

const (
	widthStep, maxWidth = 128, 4096
	maxZones            = 32
	// maxRows lets 16 bits number all input rows.
	maxRows = 1 << 16
	// maxHeadWeight lets a weight times an activation fit 16 bits.
	maxHeadWeight = 127
)

// Shape says how large a network is.
type Shape struct {
	// Width is the length of one side's sum: a multiple of 128, up to 4096.
	Width int
	// Zones numbers the zone of each case that the feature set tells apart. In
	// chess those are the king's squares from a1 to d1, up to a8 to d8.
	Zones [32]uint8
}

// ZoneCount returns the number of zones.
func (s *Shape) ZoneCount() int { return int(slices.Max(s.Zones[:])) + 1 }

// inputs names a feature set, and gives the sizes that the network has for it.
type inputs struct {
	name                 string
	zoneRows, commonRows int
}

// Network holds the weights. Evaluators share it, and it must not change while
// any is in use.
type Network struct {
	Shape
	// Inputs holds Width weights for each row of each zone.
	//
	// Deprecated: A network may have other input weights besides. Use Row and Build.
	Inputs []int16
	// Outputs holds, for each head, Width weights for the mover's sum and Width
	// for the opponent's. None is beyond ±127. Layered heads leave it unused.
	//
	// Deprecated: Use Row and Build.
	Outputs []int16
	// Biases are in InputUnit times HeadUnit, unless the heads are layered.
	//
	// Deprecated: Use Row and Build.
	Biases [Heads]int32

	// named is zero for firstInputs, which a caller's own literal must mean too.
	named  inputs
	common []int8
	// first and later are nil unless the heads are layered.
	first []firstGroup
	later []laterLayers
}

// Layered reports whether each head is three small layers, and not one.
func (n *Network) Layered() bool { return n.first != nil }

func (n *Network) addLayers() {
	n.first, n.later = memory.Aligned[firstGroup](Heads*2*n.Width/4), memory.Aligned[laterLayers](Heads)
}

func (n *Network) inputs() inputs { return cmp.Or(n.named, firstInputs) }

func newNetwork(shape Shape, in inputs) (*Network, error) {
	switch rows := shape.ZoneCount()*in.zoneRows + in.commonRows; {
	case shape.Width < widthStep || shape.Width > maxWidth || shape.Width%widthStep != 0:
		return nil, fmt.Errorf("the width is %d, and must be a multiple of %d up to %d", shape.Width, widthStep, maxWidth)
	case shape.ZoneCount() > maxZones:
		return nil, fmt.Errorf("there are %d king zones, and %d is the most", shape.ZoneCount(), maxZones)
	case in.zoneRows < 1 || rows > maxRows:
		return nil, fmt.Errorf("it has %d rows of inputs, %d to a zone, and may have from 1 to %d", rows, in.zoneRows, maxRows)
	case in.name == "" || len(in.name) > maxNameLength:
		return nil, fmt.Errorf("the name of its inputs, %q, must have from 1 to %d bytes", in.name, maxNameLength)
	}
	n := &Network{
		Shape:   shape,
		Inputs:  memory.Aligned[int16](shape.ZoneCount() * in.zoneRows * shape.Width),
		Outputs: memory.Aligned[int16](Heads * 2 * shape.Width),
		common:  memory.Aligned[int8](in.commonRows * shape.Width),
	}
	if in != firstInputs {
		n.named = in
	}
	return n, nil
}

// FeatureSetName names the feature set that the network was trained on.
func (n *Network) FeatureSetName() string { return n.inputs().name }

// FeatureSet returns the network's way to see a board's game, or an error if it
// was made for another game.
func (n *Network) FeatureSet(board position.Position) (eval.FeatureSet, error) {
	in := n.inputs()
	set, err := featureSet(board, in.name, n.Zones)
	if err != nil {
		return nil, err
	}
	if layout := set.Layout(); layout.BucketRows != in.zoneRows || layout.CommonRows != in.commonRows {
		return nil, fmt.Errorf("it has the wrong number of rows for the inputs %q", in.name)
	}
	return set, nil
}

func featureSet(board position.Position, name string, zones [32]uint8) (eval.FeatureSet, error) {
	source, ok := board.(eval.FeatureBoard)
	if !ok {
		return nil, fmt.Errorf("%s has no inputs called %q", board.Rules().Name, name)
	}
	return source.FeatureSet(name, zones)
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
