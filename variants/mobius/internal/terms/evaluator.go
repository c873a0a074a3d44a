package terms

import (
	"io"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius/internal/layout"
)

// knownArc is the work done on one arc's pawns. The arcs are cached apart,
// because a pawn move leaves one of them as it was.
type knownArc struct {
	key   uint64
	facts [2]arcFacts
	total subtotal
}

const (
	arcCacheBits = 10
	// spread scatters a small number over a key.
	spread = 0x9e3779b97f4a7c15
)

// evaluator plays with a file of weights for the terms.
type evaluator struct {
	pieces  *layout.Layout
	state   *position.State
	network *network
	describer
	known [2][1 << arcCacheBits]knownArc
}

// Load reads a file of weights, and returns a function that makes an evaluator for one thread.
func Load(file io.Reader) (func() eval.Evaluator, error) {
	w, err := readWeights(file, termCount)
	if err != nil {
		return nil, err
	}
	n := newNetwork(w)
	return func() eval.Evaluator { return &evaluator{network: n} }, nil
}

// Reset implements eval.Evaluator.
func (e *evaluator) Reset(root position.Position) {
	e.pieces, e.state = root.(layout.Board).Layout(), root.State()
}

// Evaluate implements eval.Evaluator.
func (e *evaluator) Evaluate([]position.Change) int {
	l, state := e.pieces, e.state
	forces := [2]int{l.Force(position.White), l.Force(position.Black)}
	var arcs [2]*subtotal
	for arc, key := range [...]uint64{l.FirstArcKey, l.FirstArcKey ^ state.PawnKey} {
		key ^= uint64(1+forces[position.White]+layout.Forces*forces[position.Black]) * spread
		known := &e.known[arc][key>>(64-arcCacheBits)]
		if known.key != key {
			e.describeArc(l, arc)
			*known = knownArc{key: key, facts: e.arcs[arc]}
			e.sum(&known.total, &forces)
		}
		e.arcs[arc], arcs[arc] = known.facts, &known.total
	}
	var pieces subtotal
	e.describePieces(l, state.Turn)
	e.sum(&pieces, &forces)
	l.NoteThreats(state, &e.reaches)
	return e.network.score(arcs[0], arcs[1], &pieces, int(state.Turn))
}

// sum moves the listed terms into total.
func (e *evaluator) sum(total *subtotal, forces *[2]int) {
	for c := range e.lists {
		e.network.add(total, c, forces[c^1], e.lists[c].all())
		e.lists[c].n = 0
	}
}
