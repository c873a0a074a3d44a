package search

import (
	"unsafe"

	"halftwist/internal/memory"
	"halftwist/position"
)

const (
	// structureKeys is the number of entries for each kind of structure.
	structureKeys = 1 << 14
	// teamSize is how many threads share their corrections by structure. More
	// would crowd the entries, and take each other's cache lines too often.
	teamSize = 4
)

// correctionHistories returns the correction history of positions
// like the current one: with the same pawns, the same other pieces of either side,
// and the same last two moves.
func (w *worker) correctionHistories(f *frame) (pawns, white, black, sequence *statistic) {
	h, state := &w.history, w.state
	all, turn := (*[3 * 2 * structureKeys]statistic)(h.structureCorrections), uint64(state.Turn&1)
	return &all[state.PawnKey%structureKeys*2+turn],
		&all[(structureKeys+state.NonPawnKeys[position.White]%structureKeys)*2+turn],
		&all[(2*structureKeys+state.NonPawnKeys[position.Black]%structureKeys)*2+turn],
		&h.sequenceCorrections[int(f.prev.prev.played.slot)*h.slots+int(f.prev.played.slot)]
}

func (w *worker) prefetchCorrections(f *frame) {
	pawns, white, black, sequence := w.correctionHistories(f)
	memory.PrefetchFour(unsafe.Pointer(pawns), unsafe.Pointer(white), unsafe.Pointer(black), unsafe.Pointer(sequence))
}

// correction returns by how much searches have lately outscored the evaluation.
//
//go:norace
func (w *worker) correction(f *frame) int {
	p := &w.params
	pawns, white, black, sequence := w.correctionHistories(f)
	return (p.PawnCorrection*int(*pawns) + p.NonPawnCorrection*(int(*white)+int(*black)) + p.MoveCorrection*int(*sequence)) / 8192
}

// learnCorrection records the evaluation's error, unless a capture explains it or
// the bound leaves its sign in doubt.
func (w *worker) learnCorrection(n *node, bound Bound) {
	if n.inCheck || n.bestMove.IsNoisy() || !bound.settles(n.best, n.staticEval) {
		return
	}
	w.correct(n, (n.best-n.staticEval)*n.depth)
}

// learnFromMulticut records a gain that a search of half the depth has shown.
func (w *worker) learnFromMulticut(n *node, score int) {
	if !n.inCheck && score > n.staticEval {
		w.correct(n, (score-n.staticEval)*n.depth/2)
	}
}

// correct learns of an error, which is given times the depth that found it.
func (w *worker) correct(n *node, weighedError int) {
	bonus := clamp(weighedError*w.params.CorrectionRate/16, -historyLimit/4, historyLimit/4)
	pawns, white, black, sequence := w.correctionHistories(n.frame)
	pawns.addShared(bonus)
	white.addShared(bonus)
	black.addShared(bonus)
	if n.prev.played.Move != position.NoMove {
		sequence.add(bonus)
	}
}

// addShared is add for a statistic of a whole team. It takes no lock: when two
// threads meet, one bonus is lost, and the statistic stays within its limits.
//
//go:norace
func (s *statistic) addShared(bonus int) {
	own := *s
	own.add(bonus)
	*s = own
}
