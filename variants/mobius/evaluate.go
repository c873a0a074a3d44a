package mobius

import (
	_ "embed"
	"fmt"
	"io"
	"sync"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/position/safefile"
	"halftwist/variants/mobius/network"
)

//go:embed weights.bin
var embeddedWeights []byte

var embedded = sync.OnceValue(func() *network.Network {
	weights, err := network.Decode(embeddedWeights, termCount)
	if err != nil {
		panic("the embedded Möbius weights do not fit the program: " + err.Error())
	}
	return network.New(weights)
})

// NewEvaluator returns an evaluator for one thread, with the built-in weights. It
// works on a Board only.
func NewEvaluator() eval.Evaluator { return &evaluator{network: embedded()} }

// LoadEvaluator reads a file of weights, and returns a function like NewEvaluator.
func LoadEvaluator(path string) (func() eval.Evaluator, error) {
	const maxFileBytes = 1 << 20
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes))
	if err != nil {
		return nil, err
	}
	weights, err := network.Decode(data, termCount)
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	loaded := network.New(weights)
	return func() eval.Evaluator { return &evaluator{network: loaded} }, nil
}

// knownArc is the work done on one arc's pawns. The arcs are cached apart,
// because a pawn move leaves one of them as it was.
type knownArc struct {
	key   uint64
	facts [2]arcFacts
	sums  network.Sums
}

const arcCacheBits = 10

type evaluator struct {
	board   *Board
	network *network.Network
	describer
	known [2][1 << arcCacheBits]knownArc
}

// Knows implements eval.Specialist.
func (e *evaluator) Knows(pos position.Position) bool {
	_, ok := pos.(*Board)
	return ok
}

// Reset implements eval.Evaluator.
func (e *evaluator) Reset(root position.Position) { e.board = root.(*Board) }

// Evaluate implements eval.Evaluator.
func (e *evaluator) Evaluate([]position.Change) int {
	b, state := e.board, e.board.State()
	forces := [2]int{b.force(white), b.force(black)}
	var arcs [2]*network.Sums
	for arc, key := range [...]uint64{b.firstArcKey, b.firstArcKey ^ state.PawnKey} {
		key ^= uint64(1+forces[white]+network.Forces*forces[black]) * turnKey
		known := &e.known[arc][key>>(64-arcCacheBits)]
		if known.key != key {
			e.describeArc(b, arc)
			*known = knownArc{key: key, facts: e.arcs[arc]}
			e.sum(&known.sums, &forces)
		}
		e.arcs[arc], arcs[arc] = known.facts, &known.sums
	}
	var men network.Sums
	e.describeMen(b)
	e.sum(&men, &forces)
	if !state.InCheck {
		*b.threatsEntry() = knownThreats{state.Key, e.reaches[state.Turn&1^1].all}
	}

	score := e.network.Score(arcs[0], arcs[1], &men, int(state.Turn))
	score = score * b.credit(state.Turn^color(one(score < 0))) / FullCredit
	return max(-eval.Limit, min(score, eval.Limit))
}

// sum moves the listed terms into sums.
func (e *evaluator) sum(sums *network.Sums, forces *[2]int) {
	for c := range e.lists {
		e.network.Add(sums, c, forces[c^1], e.lists[c].all())
		e.lists[c].n = 0
	}
}
