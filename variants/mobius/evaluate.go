package mobius

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"halftwist/eval"
	"halftwist/eval/nnue"
	"halftwist/internal/framing"
	"halftwist/internal/safefile"
	"halftwist/position"
	"halftwist/variants/mobius/internal/network"
)

//go:embed default.nnue
var embeddedFile string

var embedded = sync.OnceValue(func() *nnue.Network {
	loaded, err := nnue.Read(strings.NewReader(embeddedFile))
	if err != nil {
		panic("this build embeds a bad Möbius network: " + err.Error())
	}
	return loaded
})

// Network returns the built-in network, which must not be modified.
func Network() *nnue.Network { return embedded() }

// NewEvaluator returns an evaluator for one thread, with the built-in network. It
// works on a Board only.
func NewEvaluator() eval.Evaluator { return &evaluator{inner: embedded().NewEvaluator()} }

// LoadEvaluator reads a network, or a file of weights for the terms, and returns a
// function like NewEvaluator.
func LoadEvaluator(path string) (func() eval.Evaluator, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	newInner, err := readEvaluator(file)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	return func() eval.Evaluator { return &evaluator{inner: newInner()} }, nil
}

func readEvaluator(file io.ReadSeeker) (func() eval.Evaluator, error) {
	loaded, err := nnue.Read(file)
	if errors.Is(err, framing.ErrForeign) {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return nil, err
		}
		weights, err := network.Read(file, termCount)
		if err != nil {
			return nil, err
		}
		loaded := network.New(weights)
		return func() eval.Evaluator { return &termEvaluator{network: loaded} }, nil
	} else if err != nil {
		return nil, err
	}
	if _, err := loaded.FeatureSet(&Board{}); err != nil {
		return nil, fmt.Errorf("it is not a Möbius network: %w", err)
	}
	return loaded.NewEvaluator, nil
}

// evaluator adds to another what the tables show of endings that cannot be won.
type evaluator struct {
	inner eval.Evaluator
	board *Board
}

// Knows implements eval.Specialist.
func (e *evaluator) Knows(pos position.Position) bool {
	_, ok := pos.(*Board)
	return ok
}

// Reset implements eval.Evaluator.
func (e *evaluator) Reset(root position.Position) {
	e.board = root.(*Board)
	e.inner.Reset(root)
}

// Evaluate implements eval.Evaluator.
func (e *evaluator) Evaluate(line []position.Change) int {
	score := e.inner.Evaluate(line)
	score = score * e.board.credit(e.board.State().Turn^color(one(score < 0))) / fullCredit
	return max(-eval.Limit, min(score, eval.Limit))
}
