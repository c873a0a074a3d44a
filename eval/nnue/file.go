package nnue

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"halftwist/eval"
	"halftwist/internal/framing"
	"halftwist/internal/safefile"
)

// A network file frames a header, from version 2 an inputsHeader, the bucketed and
// common weights, and the outputs.
type header struct {
	Width       uint32
	KingBuckets [32]uint8
	Biases      [eval.OutputBuckets]int32
}

type inputsHeader struct {
	// Name is padded with zeros.
	Name                   [maxNameLength]byte
	BucketRows, CommonRows uint16
}

const (
	maxNameLength = 28
	// Version 2 names its inputs, and version 3 also has layered outputs.
	namedVersion, layeredVersion = 2, 3
)

var format = framing.Format{Magic: "HTWSNNUE", Name: "a halftwist network", Newest: layeredVersion}

// Load reads a network file.
func Load(path string) (*Network, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load the network: %w", err)
	}
	defer func() { _ = file.Close() }()
	network, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("cannot load the network %s: %w", path, err)
	}
	return network, nil
}

// Read reads the contents of a network file.
func Read(source io.Reader) (*Network, error) {
	r, err := format.NewReader(source)
	if err != nil {
		return nil, err
	}
	h, in, err := readHeaders(r)
	if err != nil {
		return nil, err
	}
	n, err := newNetwork(Shape{int(h.Width), h.KingBuckets}, in)
	if err != nil {
		return nil, err
	}
	n.biases = h.Biases
	if r.Version == layeredVersion {
		n.addLayers()
	}
	if err := r.Read(n.weights()...); err != nil {
		return nil, err
	}
	if err := r.End(); err != nil {
		return nil, err
	}
	if slices.Max(n.outputs) > maxOutputWeight || slices.Min(n.outputs) < -maxOutputWeight {
		return nil, fmt.Errorf("an output weight is beyond ±%d", maxOutputWeight)
	}
	return n, nil
}

func readHeaders(r *framing.Reader) (h header, in inputs, err error) {
	if r.Version < namedVersion {
		err = r.Read(&h)
		return h, firstInputs, err
	}
	var more inputsHeader
	err = r.Read(&h, &more)
	return h, inputs{strings.TrimRight(string(more.Name[:]), "\x00"), int(more.BucketRows), int(more.CommonRows)}, err
}

// weights returns the memory of a file's parts.
func (n *Network) weights() []any {
	if n.Layered() {
		return []any{framing.Bytes(n.bucketed), framing.Bytes(n.common), framing.Bytes(n.first), framing.Bytes(n.later)}
	}
	return []any{framing.Bytes(n.bucketed), framing.Bytes(n.common), framing.Bytes(n.outputs)}
}

// Write writes the file that Load reads, in the oldest version that can hold it.
func (n *Network) Write(w io.Writer) error {
	version, parts := uint32(1), []any{header{uint32(n.Width), n.KingBuckets, n.biases}}
	if in := n.inputs; in != firstInputs || n.Layered() {
		more := inputsHeader{BucketRows: uint16(in.bucketRows), CommonRows: uint16(in.commonRows)}
		copy(more.Name[:], in.name)
		version, parts = namedVersion, append(parts, more)
	}
	if n.Layered() {
		version = layeredVersion
	}
	return format.Write(w, version, append(parts, n.weights()...)...)
}
