package terms

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"halftwist/internal/framing"
	"halftwist/variants/mobius/internal/layout"
)

const (
	// hiddenUnits is the number of hidden units in each side's accumulator.
	hiddenUnits = 16

	// activationUnit is an activation of 1.
	activationUnit = 1024
	// ceiling is the greatest activation.
	ceiling = 2 * activationUnit
	// fine is one unit of score in linear and output weights.
	fine = 16
)

// termWeights holds the weights of one term.
type termWeights struct {
	// Own and Other feed the accumulator of the term's side and of its opponent.
	Own, Other [hiddenUnits]int16
	// Linear is indexed by the opponent's force.
	Linear [layout.Forces]int32
}

// outputLayer holds the weights that belong to no term.
type outputLayer struct {
	Bias [hiddenUnits]int16
	// Output weighs the accumulator of the side to move, and then the other.
	Output [2][hiddenUnits]int32
}

// weights is a network as it is trained and stored.
type weights struct {
	output outputLayer
	Terms  []termWeights
}

// A file frames the number of terms, the outputLayer and the terms' weights. The version also fixes
// what each term means.
var format = framing.Format{Magic: "HTMOBNET", Name: "a Möbius network", Newest: 1}

// Write writes a file of weights.
func (w *weights) Write(file io.Writer) error {
	return format.Write(file, format.Newest, uint32(len(w.Terms)), &w.output, w.Terms)
}

// readWeights reads a file of weights, which must have the given number of terms.
func readWeights(file io.Reader, terms int) (*weights, error) {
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
	w := &weights{Terms: make([]termWeights, terms)}
	if err := cmp.Or(r.Read(&w.output, w.Terms), r.End()); err != nil {
		return nil, err
	}
	if w.output.canOverflow() {
		return nil, errors.New("its output weights are too large to add up in 32 bits")
	}
	return w, nil
}

// canOverflow reports whether some activations take the hidden layer's total beyond an int32.
func (h *outputLayer) canOverflow() bool {
	var most, least int64
	for _, weights := range h.Output {
		for _, weight := range weights {
			most += max(int64(weight), 0) * ceiling
			least += min(int64(weight), 0) * ceiling
		}
	}
	return most > math.MaxInt32 || least < math.MinInt32
}
