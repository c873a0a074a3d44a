package nnue

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
)

// A network file is a header, the Inputs, the Outputs, and the CRC-32 of all
// three. Numbers are little-endian.
type header struct {
	Magic   [8]byte
	Version uint32
	Width   uint32
	Zones   [32]uint8
	Biases  [Heads]int32
}

const (
	magic   = "HTWSNNUE"
	version = 1
)

var errCutShort = errors.New("it is cut short")

// Load reads a network file.
func Load(path string) (*Network, error) {
	// Opening a pipe could wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot load the network %s: it is not a plain file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load the network: %w", err)
	}
	defer func() { _ = file.Close() }()
	network, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("cannot load the network %s: %w", path, err)
	}
	return network, nil
}

func read(source io.Reader) (*Network, error) {
	checksum := crc32.NewIEEE()
	r := io.TeeReader(source, checksum)
	var h header
	if binary.Read(r, binary.LittleEndian, &h) != nil || string(h.Magic[:]) != magic {
		return nil, errors.New("it is not a halftwist network")
	}
	if h.Version != version {
		return nil, fmt.Errorf("it has format version %d, and this halftwist reads %d", h.Version, version)
	}
	n, err := New(Shape{int(h.Width), h.Zones})
	if err != nil {
		return nil, err
	}
	n.Biases = h.Biases
	if !readWeights(r, n.Inputs) || !readWeights(r, n.Outputs) {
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

// readWeights goes through a small buffer, so that a load costs no spare memory.
func readWeights(r io.Reader, weights []int16) bool {
	buffer := make([]byte, 1<<16)
	for part := range slices.Chunk(weights, len(buffer)/2) {
		if _, err := io.ReadFull(r, buffer[:2*len(part)]); err != nil {
			return false
		}
		for i := range part {
			part[i] = int16(binary.LittleEndian.Uint16(buffer[2*i:]))
		}
	}
	return true
}

// Write writes the file that Load reads.
func (n *Network) Write(w io.Writer) error {
	checksum := crc32.NewIEEE()
	h := header{[8]byte([]byte(magic)), version, uint32(n.Width), n.Zones, n.Biases}
	for _, part := range []any{h, n.Inputs, n.Outputs} {
		if err := binary.Write(io.MultiWriter(w, checksum), binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, checksum.Sum32())
}
