package syzygy

import (
	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

const (
	// horizon is the distance within which the search judges better than the
	// tables, which would give away a queen to reset the clock a ply sooner.
	// Moves that close share a rank.
	horizon = 20
	// band separates the ranks of the five results. It is above any distance.
	band = 1 << 20
)

// RankMoves implements eval.Prober. Without the distance files it ranks by
// result alone, and marks the moves Unguided.
func (t *Tables) RankMoves(pos position.Position, moves []eval.RankedMove) bool {
	if b := t.covered(pos); b != nil && (t.rankByDistance(b, moves) || t.rankByResult(b, moves)) {
		return true
	}
	for i := range moves {
		moves[i] = eval.RankedMove{Move: moves[i].Move}
	}
	return false
}

func (t *Tables) rankByDistance(b *standard.Board, moves []eval.RankedMove) bool {
	// If we are asked for a move past the limit, nobody has claimed the draw.
	left := max(1, fiftyMoves-int(b.State().HalfmoveClock))
	// The ply to spare is for the files' rounding.
	near := min(horizon, left-1)
	// Once a position has repeated, the winner's every move must make progress.
	leeway := near
	if hasRepeated(b) {
		leeway = 0
	}
	settler := settler{tables: t, budget: settlingPositions, inTime: map[uint64]bool{}}
	for i := range moves {
		move := moves[i].Move
		d, ok := t.distanceOfMove(b, move, true)
		if !ok {
			return false
		}
		d, exact := t.sharpen(b, move, d)
		r := resultWithin(d, left)
		if !exact && max(d, -d) == left && !t.options.IgnoreFiftyMoves {
			inTime, settled := settler.after(b, move, left, d > 0)
			if !inTime || !settled {
				r = resultWithin(d, left-1) // what is left open is not claimed
			}
			if !inTime && settled {
				d = further(d, 1)
			}
		}
		if t.allowsDraw(b, move, r) {
			r = draw
		}
		rank := int(r) * band
		switch r {
		case win:
			rank -= max(d, leeway)
		case loss:
			rank += max(-d, near)
		case cursedWin, blessedLoss:
			rank -= d
		case draw:
		}
		moves[i] = eval.RankedMove{Move: move, Rank: rank, Verdict: t.verdict(r), DTZ: d}
	}
	return true
}

// resultWithin turns a move's distance into its result when the fifty-move rule
// leaves so many plies.
func resultWithin(distance, left int) result {
	switch {
	case distance > left:
		return cursedWin
	case distance > 0:
		return win
	case distance < -left:
		return blessedLoss
	case distance < 0:
		return loss
	}
	return draw
}

func (t *Tables) rankByResult(b *standard.Board, moves []eval.RankedMove) bool {
	for i := range moves {
		move := moves[i].Move
		r, ok := t.resultOfMove(b, move, loss)
		if !ok {
			return false
		}
		if t.allowsDraw(b, move, r) {
			r = draw
		}
		late := b.State().HalfmoveClock > 0 && !resetsClock(move) && !t.options.IgnoreFiftyMoves
		moves[i] = eval.RankedMove{
			Move: move, Rank: int(r) * band, Verdict: t.verdict(r), Unguided: true, Unsure: late && (r == win || r == loss),
		}
	}
	return true
}

// allowsDraw reports whether a move of the given result draws at once by
// repetition or the clock, or lets an opponent who is worse off do so.
func (t *Tables) allowsDraw(b *standard.Board, move position.Move, r result) bool {
	position.Play(b, move)
	defer b.Unmake(move)
	if t.drawnByRule(b) {
		return true
	}
	if r <= draw {
		return false
	}
	var buf moveBuffer
	for _, reply := range buf.generate(b, position.Quiet) {
		position.Play(b, reply)
		drawn := t.drawnByRule(b)
		b.Unmake(reply)
		if drawn {
			return true
		}
	}
	return false
}

func (t *Tables) drawnByRule(b *standard.Board) bool {
	reason := position.Judge(b).Reason
	return reason == position.Repetition || reason == position.NoProgress && !t.options.IgnoreFiftyMoves
}

// hasRepeated reports whether any position has stood twice since the clock was
// last reset.
func hasRepeated(b *standard.Board) bool {
	seen := map[uint64]bool{b.State().Key: true}
	for ago := 1; ago <= int(b.State().Reversible); ago++ {
		key := b.KeyAgo(ago)
		if seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}
