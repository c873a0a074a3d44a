package search

import (
	"math"
	"time"
)

const (
	unlimited = time.Duration(math.MaxInt64)
	// longestClock keeps the arithmetic on times clear of overflow.
	longestClock = 365 * 24 * time.Hour
)

// budget is the time for one move. No iteration starts after soft, as scaled by
// how hard the move looks, and the search breaks off at hard.
type budget struct{ soft, hard time.Duration }

func newBudget(limits *Limits, p *tunables) budget {
	b := budget{unlimited, unlimited}
	if limits.Infinite {
		return b
	}
	overhead := withinReason(limits.MoveOverhead)
	if limits.Clock != nil {
		b = clockBudget(*limits.Clock, overhead, p)
	}
	if limits.MoveTime != 0 {
		// An overhead meant for long moves must not swallow a short one whole.
		moveTime := withinReason(limits.MoveTime)
		b.hard = min(b.hard, max(moveTime-overhead, moveTime/4))
	}
	return b
}

func withinReason(d time.Duration) time.Duration { return min(max(d, 0), longestClock) }

// clockBudget spends a share of the clock and most of the increment. It keeps a
// reserve, so that a busy machine's late wake-up does not lose the game.
func clockBudget(clock Clock, overhead time.Duration, p *tunables) budget {
	const (
		reserveOverheads = 3
		longestStall     = 70 * time.Millisecond
		longestThink     = 6 // in soft limits
	)
	remaining := withinReason(clock.Remaining)
	usable := float64(max(remaining-reserveOverheads*overhead-longestStall, (remaining-overhead)/10, 0))

	share, ceiling := float64(p.TimeShare)/1000, 0.5
	if clock.MovesToGo > 0 {
		share = max(0.7/float64(clock.MovesToGo), share/2)
	}
	if clock.MovesToGo == 1 {
		ceiling = 0.8
	}
	soft := usable*share + float64(withinReason(clock.Increment))*float64(p.IncrementShare)/1000
	hard := min(usable*ceiling, soft*longestThink)
	return budget{soft: time.Duration(min(soft, hard)), hard: time.Duration(hard)}
}

// pace follows the iterations, to tell an easy move from a hard one.
type pace struct {
	// steady counts the iterations since the best move changed.
	steady int
	// drop is how far the score lies below its recent average.
	drop int
	// surprise is how far it lies below the score of the mover's last turn.
	surprise int
	// effort is the best move's share of all nodes.
	effort float64
	pieces int
}

// scale returns the factor for the soft limit: more time when other moves were
// costly to refute, when the best move is new, when the score is falling, and when
// few pieces, and so few moves, are left.
func (p pace) scale(t *tunables) float64 {
	const usualEffort, usualNovelty, usualSurprise = 0.73, 0.2, 15
	byEffort := 1.005 + float64(t.PaceEffort)/1000*(usualEffort-p.effort)
	bySteadiness := 0.94 + float64(t.PaceSteady)/1000*(1/float64(1+p.steady)-usualNovelty)
	byDrop := min(max(1+float64(p.drop)/120, 0.9), 1.5)
	bySurprise := 1 + float64(t.PaceSurprise*(clamp(p.surprise, -20, 120)-usualSurprise))/1000
	byPieces := 1 - float64(t.PacePieces*(p.pieces-usualPieces))/1000
	return byEffort * bySteadiness * byDrop * bySurprise * byPieces
}
