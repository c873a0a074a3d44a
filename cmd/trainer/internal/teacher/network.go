// Package teacher evaluates chess positions with the network of Stockfish 15.1 or
// of Stockfish 19, read from the file that its export_net command writes. Doing so
// in our own process labels positions many times faster than asking Stockfish
// over a pipe.
package teacher

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/internal/memory"
	"halftwist/internal/safefile"
)

const (
	// A side sees ten kinds of pieces, and the kings as an eleventh.
	rowsPerKing    = 11 * 64
	rowCount       = 32 * rowsPerKing
	stackCount     = 8
	maxDescription = 1 << 16
	hashLength     = 4
)

// linear holds an input's direct share of the score, for each stack.
type linear = [stackCount]int32

// Network holds the teacher's weights. It is safe to share between Scorers.
type Network struct {
	bias   kernel.TeacherRow
	rows   []kernel.TeacherRow
	direct []linear
	// relations and their direct terms are nil before Stockfish 19.
	relations      []kernel.TeacherBytes
	relationDirect []linear
	// activationBits is the width to which the accumulators are clamped.
	activationBits int
	// percent turns the network's unit into eval.Scale's.
	percent int
	stacks  [stackCount]stack
}

// stack is the small layers, of which the number of pieces picks one.
type stack interface {
	// propagate returns sixteenths of the network's unit.
	propagate(k *kernel.Set, work *scratch) int32
}

// Load reads a network file of Stockfish 15, 15.1 or 19.
func Load(path string) (*Network, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	network, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s is not a network of Stockfish 15.1 or 19: %w", path, err)
	}
	return network, nil
}

func read(file io.Reader) (*Network, error) {
	r := &reader{source: bufio.NewReader(file)}
	var header struct{ Version, Hash, DescriptionLength uint32 }
	r.plain(&header)
	readBody := map[uint32]func(*Network, *reader){version15: (*Network).read15, version19: (*Network).read19}[header.Version]
	if readBody == nil || header.DescriptionLength > maxDescription {
		return nil, errors.New("its header is wrong")
	}
	if r.plain(make([]byte, header.DescriptionLength+hashLength)); r.err != nil {
		return nil, r.err
	}
	n := &Network{rows: memory.Aligned[kernel.TeacherRow](rowCount), direct: make([]linear, rowCount)}
	if readBody(n, r); r.err != nil {
		return nil, r.err
	}
	if _, err := r.source.ReadByte(); !errors.Is(err, io.EOF) {
		return nil, errors.New("it is too long")
	}
	return n, nil
}
