package network

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"halftwist/internal/framing"
)

const (
	// Hidden is the number of hidden units in each side's accumulator.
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
type Term struct {
	// Own and Other feed the accumulator of the term's side and of its opponent.
	Own, Other [Hidden]int16
	// Linear is indexed by the opponent's force.
	Linear [Forces]int32
}

// Top holds the weights that belong to no term.
type Top struct {
	Bias [Hidden]int16
	// Output weighs the accumulator of the side to move, and then the other.
	Output [2][Hidden]int32
}

// Weights is a network as it is trained and stored.
type Weights struct {
	Top   Top
	Terms []Term
}

// A file frames the number of terms, the Output and the Terms. The version also fixes
// what each term means.
var format = framing.Format{Magic: "HTMOBNET", Name: "a Möbius network", Newest: 1}

// Write writes a file of weights.
func (w *Weights) Write(file io.Writer) error {
	return format.Write(file, format.Newest, uint32(len(w.Terms)), &w.Top, w.Terms)
}

// Read reads a file of weights, which must have the given number of terms.
func Read(file io.Reader, terms int) (*Weights, error) {
	r, err := format.NewReader(file)
	if err != nil {
		return nil, err
	}
	var count uint32
	if err := r.Read(&count); err != nil {
		return nil, err
	}
	if count != uint32(terms) {
		return nil, fmt.Errorf("it has %d terms, but this program uses %d", count, terms)
	}
	w := &Weights{Terms: make([]Term, terms)}
	if err := cmp.Or(r.Read(&w.Top, w.Terms), r.End()); err != nil {
		return nil, err
	}
	if w.Top.canOverflow() {
		return nil, errors.New("its output weights are too large to add up in 32 bits")
	}
	return w, nil
}

// canOverflow reports whether some activations take the hidden layer's total beyond an int32.
func (h *Top) canOverflow() bool {
	var most, least int64
	for _, weights := range h.Output {
		for _, weight := range weights {
			most += max(int64(weight), 0) * Ceiling
			least += min(int64(weight), 0) * Ceiling
		}
	}
	return most > math.MaxInt32 || least < math.MinInt32
}
