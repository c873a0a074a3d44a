package nnue

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"unsafe"

	"halftwist/position/safefile"
)

// A network file is a header, from version 2 an inputsHeader, the zoned, common
// and output weights, and the CRC-32 of all that. Numbers are little-endian.
type header struct {
	Magic   [8]byte
	Version uint32
	Width   uint32
	Zones   [32]uint8
	Biases  [Heads]int32
}

type inputsHeader struct {
	// Name is padded with zeros.
	Name                 [maxNameLength]byte
	ZoneRows, CommonRows uint16
}

const (
	magic         = "HTWSNNUE"
	version       = 2
	maxNameLength = 28
)

var errCutShort = errors.New("it is cut short")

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
	checksum := crc32.NewIEEE()
	r := io.TeeReader(source, checksum)
	var h header
	if binary.Read(r, binary.LittleEndian, &h) != nil || string(h.Magic[:]) != magic {
		return nil, errors.New("it is not a halftwist network")
	}
	in, err := readInputs(r, h.Version)
	if err != nil {
		return nil, err
	}
	n, err := newNetwork(Shape{int(h.Width), h.Zones}, in)
	if err != nil {
		return nil, err
	}
	n.Biases = h.Biases
	if !readWeights(r, n.Inputs) || !readWeights(r, n.common) || !readWeights(r, n.Outputs) {
		return nil, errCutShort
	}
	var tail [5]byte
	switch length, _ := io.ReadFull(source, tail[:]); {
	case length < 4:
		return nil, errCutShort
	case length > 4 || binary.LittleEndian.Uint32(tail[:]) != checksum.Sum32():
		return nil, errors.New("it is damaged: the checksum is wrong")
	case slices.Max(n.Outputs) > maxHeadWeight || slices.Min(n.Outputs) < -maxHeadWeight:
		return nil, fmt.Errorf("an output weight is beyond ±%d", maxHeadWeight)
	}
	return n, nil
}

func readInputs(r io.Reader, fileVersion uint32) (inputs, error) {
	var h inputsHeader
	switch {
	case fileVersion == 1:
		return firstInputs, nil
	case fileVersion != version:
		return inputs{}, fmt.Errorf("it has format version %d, and this halftwist reads up to %d", fileVersion, version)
	case binary.Read(r, binary.LittleEndian, &h) != nil:
		return inputs{}, errCutShort
	}
	return inputs{strings.TrimRight(string(h.Name[:]), "\x00"), int(h.ZoneRows), int(h.CommonRows)}, nil
}

// readWeights reads straight into memory, which is little-endian on every machine
// that halftwist is built for.
func readWeights[T integer](r io.Reader, weights []T) bool {
	_, err := io.ReadFull(r, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(weights))), binary.Size(weights)))
	return err == nil
}

// Write writes the file that Load reads, in the oldest version that can hold it.
func (n *Network) Write(w io.Writer) error {
	h := header{[8]byte([]byte(magic)), 1, uint32(n.Width), n.Zones, n.Biases}
	parts := []any{&h}
	if in := n.inputs(); in != firstInputs {
		more := inputsHeader{ZoneRows: uint16(in.zoneRows), CommonRows: uint16(in.commonRows)}
		copy(more.Name[:], in.name)
		h.Version, parts = version, append(parts, more)
	}
	checksum := crc32.NewIEEE()
	for _, part := range append(parts, n.Inputs, n.common, n.Outputs) {
		if err := binary.Write(io.MultiWriter(w, checksum), binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, checksum.Sum32())
}
