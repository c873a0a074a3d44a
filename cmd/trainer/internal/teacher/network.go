// Package teacher evaluates chess positions with Stockfish 15.1's network, read
// from the file that its export_net command writes. Doing so in our own process
// labels positions many times faster than asking Stockfish over a pipe.
package teacher

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/hugepage"
)

const (
	fileVersion = 0x7af32f20
	// A side sees ten kinds of men, and the kings as an eleventh.
	rowsPerKing    = 11 * 64
	rowCount       = 32 * rowsPerKing
	stackCount     = 8
	maxDescription = 1 << 16
)

// Network holds the teacher's weights. It is safe to share between Scorers.
type Network struct {
	bias kernel.TeacherRow
	rows []kernel.TeacherRow
	// direct holds each input's linear term, for each stack.
	direct [][stackCount]int32
	stacks []stack
}

// stack is the small layers, of which the number of men picks one.
type stack struct {
	first      [kernel.TeacherWidth / 4]kernel.AffineGroup
	second     [2][8]kernel.AffineGroup
	firstBias  [16]int32
	secondBias [2][16]int32
	last       [2][16]int8
	lastBias   int32
	_          [28]byte // keeps the next stack on a cache line
}

// storedStack is a stack as the file has it.
type storedStack struct {
	Hash       uint32
	FirstBias  [16]int32
	First      [16][2][kernel.TeacherWidth / 2]int8
	SecondBias [2][16]int32
	Second     [2][16][32]int8
	LastBias   int32
	Last       [2][16]int8
}

// Load reads a network file of Stockfish 15 or 15.1.
func Load(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	network, err := read(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s is not a network of Stockfish 15.1: %w", path, err)
	}
	return network, nil
}

func read(r *bufio.Reader) (*Network, error) {
	var header struct{ Version, Hash, DescriptionLength uint32 }
	if binary.Read(r, binary.LittleEndian, &header) != nil ||
		header.Version != fileVersion || header.DescriptionLength > maxDescription {
		return nil, errors.New("its header is wrong")
	}
	n := &Network{rows: hugepage.Make[kernel.TeacherRow](rowCount), stacks: hugepage.Make[stack](stackCount)}
	const hashLength = 4
	parts := []any{make([]byte, header.DescriptionLength+hashLength), n.bias[:]}
	for i := range n.rows {
		parts = append(parts, n.rows[i][:])
	}
	n.direct = make([][stackCount]int32, rowCount)
	stored := make([]storedStack, stackCount)
	for _, part := range append(parts, n.direct, stored) {
		if binary.Read(r, binary.LittleEndian, part) != nil {
			return nil, errors.New("it is too short")
		}
	}
	if _, err := r.ReadByte(); !errors.Is(err, io.EOF) {
		return nil, errors.New("it is too long")
	}
	for i := range stored {
		n.stacks[i].arrange(&stored[i])
	}
	return n, nil
}

// arrange puts the weights in the order that the kernels read them.
func (s *stack) arrange(stored *storedStack) {
	s.firstBias, s.secondBias, s.last, s.lastBias = stored.FirstBias, stored.SecondBias, stored.Last, stored.LastBias
	for output := range 16 {
		for half := range 2 {
			for i, weight := range &stored.First[output][half] {
				slot := half*len(kernel.Products{}) + kernel.ProductSlot(i)
				s.first[slot/4][output][slot%4] = weight
			}
			for i, weight := range &stored.Second[half][output] {
				s.second[half][i/4][output][i%4] = weight
			}
		}
	}
}
