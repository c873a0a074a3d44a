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
	"halftwist/variants/mobius/internal/facts"
	"halftwist/variants/mobius/internal/layout"
	"halftwist/variants/mobius/internal/mating"
	"halftwist/variants/mobius/internal/terms"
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

// NewMateEvaluator returns an evaluator for finding mates on a Board.
func NewMateEvaluator() eval.MateEvaluator { return mating.New() }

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
		return terms.Load(file)
	} else if err != nil {
		return nil, err
	}
	if _, err := loaded.FeatureSet(&Board{}); err != nil {
		return nil, fmt.Errorf("it is not a Möbius network: %w", err)
	}
	return loaded.NewEvaluator, nil
}

// WriteStartingTerms writes handwritten weights for the terms, which LoadEvaluator reads.
func WriteStartingTerms(file io.Writer) error { return terms.WriteHandwritten(file) }

var _ eval.FeatureBoard = (*Board)(nil)

// FeatureSet implements eval.FeatureBoard. The one set is "mobius-facts".
func (b *Board) FeatureSet(name string, kingBuckets [32]uint8) (eval.FeatureSet, error) {
	return facts.New(name, kingBuckets)
}

// AppendPacked implements eval.FeatureBoard.
func (b *Board) AppendPacked(data []byte) []byte {
	return facts.AppendPacked(data, &b.pieces, b.State().Turn)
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
	score = score * e.board.credit(e.board.State().Turn^color(layout.One(score < 0))) / fullCredit
	return max(-eval.Limit, min(score, eval.Limit))
}

// fullCredit is the credit of an advantage that can be turned into a win.
const fullCredit = 16

// credit returns the part of its advantage that a side may count. Without pawns,
// the tables show that a rook cannot win, nor a queen against a piece.
func (b *Board) credit(us color) int {
	if b.pieces.PiecesOf(us, pawn) != 0 {
		return fullCredit
	}
	switch {
	case b.pieces.Force(us) <= 1:
		return 0
	case b.pieces.Sliders(us).Count() == 1 && b.pieces.Sliders(us.Other()) != 0:
		return 1
	}
	return fullCredit
}
