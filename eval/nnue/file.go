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

	"halftwist/eval"
	"halftwist/internal/safefile"
)

// A network file is a header, from version 2 an inputsHeader, the bucketed and common
// weights, the outputs, and the CRC-32 of all that. Numbers are little-endian.
type header struct {
	Magic       [8]byte
	Version     uint32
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
	magic         = "HTWSNNUE"
	maxNameLength = 28
	// Version 2 names its inputs, and version 3 also has layered outputs.
	namedVersion, layeredVersion = 2, 3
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
	n, err := newNetwork(Shape{int(h.Width), h.KingBuckets}, in)
	if err != nil {
		return nil, err
	}
	n.biases = h.Biases
	if h.Version == layeredVersion {
		n.addLayers()
	}
	for _, part := range n.weights() {
		if _, err := io.ReadFull(r, part); err != nil {
			return nil, errCutShort
		}
	}
	var tail [5]byte
	switch length, _ := io.ReadFull(source, tail[:]); {
	case length < 4:
		return nil, errCutShort
	case length > 4 || binary.LittleEndian.Uint32(tail[:]) != checksum.Sum32():
		return nil, errors.New("it is damaged: the checksum is wrong")
	case slices.Max(n.outputs) > maxOutputWeight || slices.Min(n.outputs) < -maxOutputWeight:
		return nil, fmt.Errorf("an output weight is beyond ±%d", maxOutputWeight)
	}
	return n, nil
}

func readInputs(r io.Reader, fileVersion uint32) (inputs, error) {
	var h inputsHeader
	switch {
	case fileVersion == 1:
		return firstInputs, nil
	case fileVersion != namedVersion && fileVersion != layeredVersion:
		return inputs{}, fmt.Errorf("it has format version %d, and this halftwist reads up to %d", fileVersion, layeredVersion)
	case binary.Read(r, binary.LittleEndian, &h) != nil:
		return inputs{}, errCutShort
	}
	return inputs{strings.TrimRight(string(h.Name[:]), "\x00"), int(h.BucketRows), int(h.CommonRows)}, nil
}

// weights returns the memory of a file's parts, which is little-endian on every
// machine that halftwist is built for.
func (n *Network) weights() [][]byte {
	if n.Layered() {
		return [][]byte{bytesOf(n.bucketed), bytesOf(n.common), bytesOf(n.first), bytesOf(n.later)}
	}
	return [][]byte{bytesOf(n.bucketed), bytesOf(n.common), bytesOf(n.outputs)}
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

// Write writes the file that Load reads, in the oldest version that can hold it.
func (n *Network) Write(w io.Writer) error {
	h := header{[8]byte([]byte(magic)), 1, uint32(n.Width), n.KingBuckets, n.biases}
	parts := []any{&h}
	if in := n.inputs; in != firstInputs || n.Layered() {
		more := inputsHeader{BucketRows: uint16(in.bucketRows), CommonRows: uint16(in.commonRows)}
		copy(more.Name[:], in.name)
		h.Version, parts = namedVersion, append(parts, more)
	}
	if n.Layered() {
		h.Version = layeredVersion
	}
	for _, part := range n.weights() {
		parts = append(parts, part)
	}
	checksum := crc32.NewIEEE()
	for _, part := range parts {
		if err := binary.Write(io.MultiWriter(w, checksum), binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, checksum.Sum32())
}
