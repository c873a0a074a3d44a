package search

import "time"

// deepen searches the root one ply deeper at a time, until a limit is reached.
// Every thread runs it; they help each other through the TT and the correction history.
func (w *worker) deepen() {
	defer w.publish()
	w.history.age(w.params.HistoryAgeing)
	var tempo pace
	for w.rootDepth = 1; w.rootDepth <= w.job.limits.Depth; w.rootDepth++ {
		formerBest, formerScore := w.moves[0].move, w.moves[0].average
		for line := range w.findings {
			w.startLine(line)
			w.aspirate()
			if w.stopped {
				if w.completedDepth == 0 {
					w.improvise()
				}
				return
			}
			sortRootMoves(w.moves[:line+1])
		}
		w.keepFindings()
		w.completedDepth = w.rootDepth
		// Where a draw is all that shows, a win can only lie in what is pruned, and
		// null moves hide a zugzwang at any depth.
		if w.rootDepth >= w.params.DrawnDepth && w.findings[0].score == w.draw() {
			w.stopPassing()
		}
		if w != w.job.leader() {
			continue
		}

		if w.job.mateHelper != nil {
			w.job.mateHelper.decide(w)
		}
		hunted := w.job.hunt != nil && w.job.hunt.takeTurn(w)
		if w.job.report != nil {
			w.job.sendLines(w.lines(w.findings))
		}
		best := &w.moves[0]
		tempo = pace{
			steady:   when(best.move == formerBest, tempo.steady+1),
			drop:     when(formerScore != noScore, formerScore-best.score),
			surprise: when(w.lastTurnScore != noScore, w.lastTurnScore-best.score),
			pieces:   int(w.state.Pieces),
			effort:   float64(best.nodes) / float64(max(w.nodes, 1)),
		}
		if hunted || w.reachedGoal() || w.spentEnough(tempo) {
			return
		}
	}
}

// aspirate finds one line. It expects about the score of earlier iterations, as
// a narrow window prunes more, and widens the window on the side that fails.
// The threads' windows differ, so that they do not all walk the same tree.
func (w *worker) aspirate() {
	const windowPerScoreSquared, widths, widthStep = 16384, 8, 2
	alpha, beta, width := -infinity, infinity, w.params.AspirationWindow+w.index%widths*widthStep
	if expected := w.candidates[0].average; w.rootDepth >= w.params.AspirationDepth && expected != noScore {
		width += expected * expected / windowPerScoreSquared
		alpha, beta = max(expected-width, -infinity), min(expected+width, infinity)
	}
	w.selDepth = 1
	for failHighs := 0; ; width += width*w.params.AspirationGrowth/100 + 1 {
		for i := range w.candidates {
			w.candidates[i].order = -infinity
		}
		score := w.search(&w.frames[0], alpha, beta, max(w.rootDepth-failHighs, 1), pvNode)
		if w.stopped {
			return
		}
		sortRootMoves(w.candidates)
		switch {
		case score <= alpha:
			alpha, beta, failHighs = max(score-width, -infinity), (alpha+beta+1)/2, 0
		case score >= beta:
			// A move that fails high is nearly always best: confirm it cheaply.
			beta, failHighs = min(score+width, infinity), when(!decisive(score), failHighs+1)
		default:
			return
		}
		if len(w.findings) == 1 && w.talkative() {
			w.job.sendLines(w.lines([]finding{w.moves[0].finding}))
		}
	}
}

// reachedGoal applies the limits, other than time, that wait for a whole iteration.
func (w *worker) reachedGoal() bool {
	limits := &w.job.limits
	w.publish()
	return (limits.SoftNodes > 0 && w.job.nodes() >= limits.SoftNodes) || w.job.mustStop()
}

// spentEnough reports whether the clock is better kept for later moves.
func (w *worker) spentEnough(tempo pace) bool {
	const obviousMoveScale = 0.05
	j := w.job
	if j.budget.soft == unlimited {
		return false
	}
	scale := tempo.scale(&w.params)
	if w.obviousMove() {
		scale = obviousMoveScale
	}
	if j.elapsed() < time.Duration(float64(j.budget.soft)*scale) {
		return false
	}
	j.satisfied.Store(true)
	return !j.pondering()
}

// obviousMove reports that more thought cannot change the move: it is the only
// one that keeps the result, or it mates well within the depth searched.
func (w *worker) obviousMove() bool {
	best := &w.moves[0]
	if len(w.moves) == 1 || w.moves[1].rank < best.rank {
		return true
	}
	return best.score >= slowMate && w.rootDepth >= 2*(mate-best.score)+4
}
