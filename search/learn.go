package search

import "halftwist/position"

// triedMoves remembers the first moves that a node searched without a cutoff.
type triedMoves struct {
	moves [32]playedMove
	count int
}

func (t *triedMoves) add(m playedMove) {
	if t.count < len(t.moves) {
		t.moves[t.count] = m
		t.count++
	}
}

func (w *worker) bonus(depth int) int {
	return min(w.params.BonusPerDepth*(4*depth-1)/4, w.params.BonusLimit)
}

func (w *worker) malus(depth int) int {
	return -min(w.params.MalusPerDepth*(4*depth-1)/4, w.params.MalusLimit)
}

// learnFromBestMove rewards the best move and penalises those tried in vain, the
// earliest most. A capture that works says nothing against the quiet moves.
func (w *worker) learnFromBestMove(n *node, tried *triedMoves) {
	const clearMargin = 90
	depth := n.depth + when(n.best > n.beta+clearMargin, 1)
	quiet, malus := !n.bestMove.IsNoisy(), w.malus(depth)
	if quiet {
		n.killer = n.bestMove
	}
	share := 16 + when(tried.count == 0, w.params.FirstBonus) + when(n.kind != cutNode, w.params.UpsetBonus)
	w.history.rate(n.frame, w.describe(n.bestMove), w.bonus(depth)*share/16)
	for _, m := range tried.moves[:tried.count] {
		if m.Move != n.bestMove && (quiet || m.IsNoisy()) {
			w.history.rate(n.frame, m, malus)
			malus -= malus * w.params.MalusDecay / 64
		}
	}
	w.blameEarlyMove(n)
}

// learnFromResearch rewards a quiet move that beat alpha though reduced, and so cost
// a second search. Whatever that one found, the move was ranked too low.
func (w *worker) learnFromResearch(n *node, depth int) {
	if n.played.isQuiet() && !w.stopped {
		w.history.rateContinuations(n.frame, n.played, w.bonus(depth)*w.params.ResearchBonus/16)
	}
}

// blameEarlyMove penalises the opponent's move if it was its first choice, and
// has just been refuted.
func (w *worker) blameEarlyMove(n *node) {
	if before := n.prev; before.moveCount == 1 && before.played.isQuiet() && n.kind != pvNode {
		w.history.rateContinuations(before, before.played, w.malus(n.depth)/2)
	}
}

// learnFromTTCutoff credits a quiet move whose cutoff the TT has replayed.
func (w *worker) learnFromTTCutoff(n *node) {
	if n.ttMove != position.NoMove && !n.ttMove.IsNoisy() {
		w.history.rate(n.frame, w.describe(n.ttMove), w.bonus(n.depth)*3/4)
	}
	w.blameEarlyMove(n)
}

// learnFromFailLow rewards the opponent's quiet move, to which there was no good
// answer, in proportion to what it gained over the opponent's own evaluation.
func (w *worker) learnFromFailLow(n *node) {
	before, full := n.prev, w.params.SurpriseGain
	if !before.played.isQuiet() || before.staticEval == noScore {
		return
	}
	if gain := -n.best - before.staticEval; gain > 0 {
		w.history.rate(before, before.played, w.bonus(n.depth)*min(gain, full)/full)
	}
}

// learnFromEvaluation saves a new evaluation, and judges the opponent's move by
// how it changed it.
func (w *worker) learnFromEvaluation(n *node) {
	const mostSwing = 120
	if n.inCheck {
		return
	}
	if n.entry == 0 {
		w.store(n, position.NoMove, 0, noBound, evalOnlyDepth)
	}
	before := n.prev
	if before.staticEval == noScore || !before.played.isQuiet() {
		return
	}
	// A quiet move also hands over the turn, which costs a little by itself.
	const tempo = 50
	gained := -n.staticEval - before.staticEval + tempo
	w.history.butterfly[before.played.butterfly].add(clamp(gained, -mostSwing, mostSwing) * w.params.SwingBonus)
}
