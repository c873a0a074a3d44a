package network

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
)

const (
	// Hidden is the number of hidden units in each side's view.
	Hidden = 16
	// Forces is the number of classes that an army's pieces fall into.
	Forces = 4

	// One is an activation of 1.
	One = 1024
	// Ceiling is the greatest activation.
	Ceiling = 2 * One
	// Fine is one unit of score in linear and output weights.
	Fine = 16
)

// Term holds the weights of one term.
//
// Deprecated: the weights change shape with the evaluation. Load a file of them
// with mobius.LoadEvaluator.
type Term struct {
	// Own and Other feed the view of the term's side and of its opponent.
	Own, Other [Hidden]int16
	// Linear is indexed by the opponent's force.
	Linear [Forces]int32
}

// Head holds the weights that belong to no term.
//
// Deprecated: the weights change shape with the evaluation. Load a file of them
// with mobius.LoadEvaluator.
type Head struct {
	Bias [Hidden]int16
	// Output weighs the view of the side to move, and then the other.
	Output [2][Hidden]int32
}

// Weights is a network as it is trained and stored.
//
// Deprecated: the weights change shape with the evaluation. Load a file of them
// with mobius.LoadEvaluator.
type Weights struct {
	Head  Head
	Terms []Term
}

// A file is a header, the Head, the Terms and a CRC-32, all little-endian. The
// version also fixes what each term means.
const (
	magic   = "HTMOBNET"
	version = 1
)

type header struct {
	Magic          [len(magic)]byte
	Version, Terms uint32
}

// Encode returns the contents of a weights file.
func (w *Weights) Encode() []byte {
	var data []byte
	for _, part := range []any{header{[len(magic)]byte([]byte(magic)), version, uint32(len(w.Terms))}, &w.Head, w.Terms} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // every part has a fixed size
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Decode reads a weights file that must have the given number of terms.
func Decode(data []byte, terms int) (*Weights, error) {
	var h header
	file, end := bytes.NewReader(data), len(data)-crc32.Size
	switch err := binary.Read(file, binary.LittleEndian, &h); {
	case err != nil || string(h.Magic[:]) != magic:
		return nil, errors.New("it is not a Möbius network")
	case h.Version != version:
		return nil, fmt.Errorf("it has format version %d, but this program reads version %d", h.Version, version)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errors.New("it is damaged (wrong checksum)")
	case h.Terms != uint32(terms):
		return nil, fmt.Errorf("it has %d terms, but this program uses %d", h.Terms, terms)
	}
	w := &Weights{Terms: make([]Term, terms)}
	if errors.Join(binary.Read(file, binary.LittleEndian, &w.Head), binary.Read(file, binary.LittleEndian, w.Terms)) != nil ||
		file.Len() != crc32.Size {
		return nil, errors.New("it is damaged (wrong length)")
	}
	if w.Head.canOverflow() {
		return nil, errors.New("its output weights are too large to add up in 32 bits")
	}
	return w, nil
}

// canOverflow reports whether some activations take the hidden layer's total beyond an int32.
func (h *Head) canOverflow() bool {
	var most, least int64
	for _, weights := range h.Output {
		for _, weight := range weights {
			most += max(int64(weight), 0) * Ceiling
			least += min(int64(weight), 0) * Ceiling
		}
	}
	return most > math.MaxInt32 || least < math.MinInt32
}
