package search

import (
	"slices"

	"halftwist/position"
)

// lines turns findings into what a host may be shown.
func (w *worker) lines(findings []finding) []Line {
	lines := make([]Line, len(findings))
	for i := range findings {
		found := &findings[i]
		score := w.shownScore(found)
		lines[i] = Line{
			Depth: found.depth, SelDepth: found.selDepth, Bound: found.bound, DTZ: w.job.rankedMove(found).DTZ,
			Score: Score(score), Centipawns: w.job.setup.Params.Centipawns(Score(score)),
		}
		if score != found.score {
			lines[i].Bound = Exact
		}
		w.walk(&lines[i], found.pv)
	}
	if w.job.hunt != nil {
		return w.job.hunt.putKeysFirst(lines, &w.job.setup.Params)
	}
	return lines
}

// finalPosition returns the line of a root with no legal move.
func (w *worker) finalPosition() Line {
	score := Score(-mate)
	if !w.state.InCheck {
		score = Score(w.shares[w.rules.StalemateShare.Other()])
	}
	return Line{Score: score, Centipawns: w.job.setup.Params.Centipawns(score), Bound: Exact}
}

// walk plays out pv to fill in line.PV. It stops where the game ends, and goes
// on past pv to finish a mate or to find a reply to ponder on. A mate that it
// cannot show to the end is demoted to a bound.
func (w *worker) walk(line *Line, pv []position.Move) {
	mates, length := isMate(int(line.Score)), max(len(pv), 2)
	if mates {
		length = mate - abs(int(line.Score))
	}
	var outcome position.Outcome
	for ply := 0; ply < length && !outcome.Over(); ply++ {
		m := position.NoMove
		if mates && ply > 0 {
			m = w.tablesMove()
		}
		if m == position.NoMove && ply < len(pv) && slices.Equal(line.PV, pv[:ply]) {
			m = pv[ply]
		}
		if m == position.NoMove {
			m = w.pos.Resolve(w.tt.probe(w.state.Key).move())
		}
		if m == position.NoMove {
			break
		}
		line.PV = append(line.PV, m)
		position.Play(w.pos, m)
		outcome = position.Judge(w.pos)
	}
	for _, m := range slices.Backward(line.PV) {
		w.pos.Unmake(m)
	}

	if mates && line.Bound == Exact && (outcome.Reason != position.Checkmate || len(line.PV) != length) {
		line.Bound = Lower
		if line.Score < 0 {
			line.Bound = Upper
		}
	}
}
