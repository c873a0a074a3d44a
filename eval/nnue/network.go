package nnue

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"halftwist/eval/hugepage"
)

// The shape and the units that all networks share.
const (
	// ZoneRows is the number of rows for one king zone: the viewer's pawns on
	// each square, on to its king, and then the same for the opponent's men.
	ZoneRows = 2 * 6 * 64
	// Heads is the number of output layers. A position uses (men-1)/4.
	Heads = 8
	// InputUnit is the integer that stands for an input weight, or an activation, of 1.
	InputUnit = 255
	// HeadUnit is the integer that stands for an output weight of 1.
	HeadUnit = 64
)

const (
	widthStep, maxWidth = 128, 4096
	maxZones            = 32
	// maxHeadWeight lets a weight times an activation fit 16 bits.
	maxHeadWeight = 127
)

// Shape says how large a network is.
type Shape struct {
	// Width is the length of one side's sum: a multiple of 128, up to 4096.
	Width int
	// Zones numbers the zone of each king square from a1 to d1, up to a8 to d8.
	Zones [32]uint8
}

// ZoneCount returns the number of king zones.
func (s *Shape) ZoneCount() (count int) {
	for _, zone := range s.Zones {
		count = max(count, int(zone)+1)
	}
	return count
}

// View returns, for a king that sees the board from White's end, its zone and
// what to XOR every square with.
func (s *Shape) View(king int) (zone, mirror int) {
	mirror = king >> 2 & 1 * 7
	return int(s.Zones[(king>>3*4+(king^mirror)&3)&31]), mirror
}

// Network holds the weights. Evaluators share it, and it must not change while
// any is in use.
type Network struct {
	Shape
	// Inputs holds Width weights for each row of each zone.
	Inputs []int16
	// Outputs holds, for each head, Width weights for the mover's sum and Width
	// for the opponent's. None is beyond ±127.
	Outputs []int16
	// Biases are in InputUnit times HeadUnit.
	Biases [Heads]int32
}

// New returns a network whose weights are all zero.
func New(shape Shape) (*Network, error) {
	if err := shape.check(); err != nil {
		return nil, err
	}
	return &Network{
		Shape:   shape,
		Inputs:  hugepage.Make[int16](shape.ZoneCount() * ZoneRows * shape.Width),
		Outputs: hugepage.Make[int16](Heads * 2 * shape.Width),
	}, nil
}

func (s *Shape) check() error {
	if s.Width < widthStep || s.Width > maxWidth || s.Width%widthStep != 0 {
		return fmt.Errorf("the width is %d, and must be a multiple of %d up to %d", s.Width, widthStep, maxWidth)
	}
	if s.ZoneCount() > maxZones {
		return fmt.Errorf("there are %d king zones, and %d is the most", s.ZoneCount(), maxZones)
	}
	return nil
}

//go:embed default.nnue
var embeddedFile string

var embedded = sync.OnceValue(func() *Network {
	network, err := read(strings.NewReader(embeddedFile))
	if err != nil {
		panic("this build embeds a bad network: " + err.Error())
	}
	return network
})

// Embedded returns the built-in network, which it unpacks at the first call.
func Embedded() *Network { return embedded() }
