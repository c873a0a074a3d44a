package mobius

import (
	"halftwist/position"
	"halftwist/variants/mobius/internal/network"
)

// knownArc is the work done on one arc's pawns. The arcs are cached apart,
// because a pawn move leaves one of them as it was.
type knownArc struct {
	key   uint64
	facts [2]arcFacts
	sums  network.Sums
}

const arcCacheBits = 10

// termEvaluator plays with a file of weights for the terms.
type termEvaluator struct {
	board   *Board
	network *network.Network
	describer
	known [2][1 << arcCacheBits]knownArc
}

// Reset implements eval.Evaluator.
func (e *termEvaluator) Reset(root position.Position) { e.board = root.(*Board) }

// Evaluate implements eval.Evaluator.
func (e *termEvaluator) Evaluate([]position.Change) int {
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
	var pieces network.Sums
	e.describePieces(b)
	e.sum(&pieces, &forces)
	if !state.InCheck {
		*b.threatsEntry() = knownThreats{state.Key, e.reaches[state.Turn&1^1].all}
	}

	return e.network.Score(arcs[0], arcs[1], &pieces, int(state.Turn))
}

// sum moves the listed terms into sums.
func (e *termEvaluator) sum(sums *network.Sums, forces *[2]int) {
	for c := range e.lists {
		e.network.Add(sums, c, forces[c^1], e.lists[c].all())
		e.lists[c].n = 0
	}
}
