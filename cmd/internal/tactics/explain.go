package tactics

import (
	"halftwist/position"
	"halftwist/search"
)

// beyondAPawn is the centipawns past which a pawn cannot be the reason.
const beyondAPawn = 400

// Reason is why one move is worse than the best.
type Reason struct {
	// Allowed are the motifs by which the opponent wins after the move, counted from
	// its reply. Missed are those by which the best line wins.
	Allowed, Missed []Motif

	before board
	better position.Move
	// allowed and missed have no course where there is nothing to tell.
	allowed, missed win
	// draw is the rule by which the played line throws away a lead, if it does.
	draw position.Reason
	// gap is how much better the best line is, in centipawns.
	gap int
}

// Explain compares two lines from one position, the first of them clearly the worse.
// A win that both lines have is no reason, and nor is a mate in more than so many moves.
func Explain(pos position.Position, played, best search.Line, longestMate int) Reason {
	r := Reason{before: board{pos}, better: best.PV[0], gap: best.Centipawns - played.Centipawns}
	mateIn := func(line search.Line, sign int) int {
		if moves, _ := line.Score.Mate(); sign*moves <= longestMate {
			return sign * moves
		}
		return 0
	}
	refute := func(line search.Line) win {
		after := pos.Clone()
		position.Play(after, line.PV[0])
		return findWin(after, line.PV[1:], mateIn(line, -1), takings(pos.Rules(), line.PV[0]))
	}
	refutation, anyway := refute(played), refute(best)
	chance, kept := findWin(pos, best.PV, mateIn(best, 1), 0), findWin(pos, played.PV, mateIn(played, 1), 0)
	if refutation.outdoes(anyway) {
		r.allowed, r.Allowed = refutation, refutation.motifs
	}
	// Beside a loss, only a mate or a plain chance of a won game is worth a word.
	stands := r.allowed.course == nil || chance.mate > 0 ||
		r.allowed.mate == 0 && chance.motifs != nil && chance.motifs[0].Ply == 0 && chance.material > 3*chance.pawn/2 && best.Centipawns >= wideGap
	if stands && (chance.outdoes(kept) || kept.mate > chance.mate && chance.mate > 0) {
		r.missed, r.Missed = chance, chance.motifs
	}
	if pawn := chance.pawn; !r.IsMate() && r.allowed.material+r.missed.material < 3*pawn/2 && r.gap > beyondAPawn {
		r.allowed, r.Allowed, r.missed, r.Missed = win{}, nil, win{}, nil
	}
	if end := kept.at[len(kept.moves)]; best.Score > 0 && len(kept.moves) <= horizon {
		if ending := position.Judge(end.Position).Reason; ending != position.Checkmate {
			r.draw = ending
		}
	}
	return r
}

// outdoes reports whether a line wins clearly more than another.
func (w win) outdoes(other win) bool {
	return other.mate == 0 && (w.mate > 0 || w.material >= other.material+2*w.pawn/3)
}

// IsMate reports whether the move allows or misses a mate.
func (r Reason) IsMate() bool { return r.allowed.mate > 0 || r.missed.mate > 0 }

// Punishment is how many plies after the move it takes to show what it allows, or 0.
func (r Reason) Punishment() int { return r.allowed.plies() }

// Chance is how many plies of the best line it takes to show what was missed, or 0.
func (r Reason) Chance() int { return r.missed.plies() }

func (w win) plies() int {
	switch {
	case w.course == nil:
		return 0
	case w.mate > 0:
		return len(w.moves)
	}
	return min(w.end+2, len(w.moves))
}
