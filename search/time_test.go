package search

import (
	"math"
	"testing"
	"time"
)

func TestBudgetStaysWithinTheClock(t *testing.T) {
	p := DefaultParams().tuned
	times := []time.Duration{math.MinInt64, -time.Second, 0, time.Millisecond, 10 * time.Millisecond, time.Second, time.Hour, math.MaxInt64}
	for _, remaining := range times {
		for _, increment := range times {
			for _, overhead := range times {
				for _, movesToGo := range []int{-5, 0, 1, 2, 40, math.MaxInt} {
					limits := Limits{Clock: &Clock{remaining, increment, movesToGo}, MoveOverhead: overhead}
					b := newBudget(&limits, &p)
					if b.soft < 0 || b.soft > b.hard || b.hard > max(max(remaining, 0)-max(overhead, 0), 0)/10*9 {
						t.Errorf("%+v with overhead %v: %+v", *limits.Clock, overhead, b)
					}
				}
			}
		}
	}
}

// Even if every move runs to its hard limit and loses its whole overhead.
func TestClockNeverRunsOut(t *testing.T) {
	const overhead = 10 * time.Millisecond
	p, clock := DefaultParams().tuned, Clock{Remaining: 500 * time.Millisecond, Increment: overhead}
	for move := range 1000 {
		if clock.Remaining -= clockBudget(clock, overhead, &p).hard + overhead; clock.Remaining < 0 {
			t.Fatalf("lost on time at move %d", move)
		}
		clock.Remaining += clock.Increment
	}
}

func TestClockOutlastsAStalledMachine(t *testing.T) {
	const latency, stall = 3 * time.Millisecond, 60 * time.Millisecond
	p, clock := DefaultParams().tuned, Clock{Remaining: 500 * time.Millisecond, Increment: 10 * time.Millisecond}
	for move := range 1000 {
		clock.Remaining -= clockBudget(clock, 10*time.Millisecond, &p).hard + latency
		if move%30 == 0 {
			clock.Remaining -= stall
		}
		if clock.Remaining < 0 {
			t.Fatalf("lost on time at move %d", move)
		}
		clock.Remaining += clock.Increment
	}
}

func TestMoveTimeLeavesTheOverhead(t *testing.T) {
	p := DefaultParams().tuned
	for moveTime, want := range map[time.Duration]time.Duration{1000: 900, 100: 25} {
		if got := newBudget(&Limits{MoveTime: moveTime, MoveOverhead: 100}, &p); got != (budget{unlimited, want}) {
			t.Errorf("move time %d: %+v, want a hard limit of %d", moveTime, got, want)
		}
	}
}

func TestMoreClockBuysMoreTime(t *testing.T) {
	p := DefaultParams().tuned
	clocks := []Clock{
		{Remaining: 10 * time.Second},
		{Remaining: time.Minute},
		{Remaining: time.Minute, Increment: time.Second},
		{Remaining: time.Minute, Increment: time.Second, MovesToGo: 5},
		{Remaining: time.Minute, Increment: time.Second, MovesToGo: 1},
	}
	for i := 1; i < len(clocks); i++ {
		if less, more := clockBudget(clocks[i-1], 0, &p), clockBudget(clocks[i], 0, &p); more.soft <= less.soft || more.hard < less.hard {
			t.Errorf("%+v gives %+v, but %+v gives %+v", clocks[i-1], less, clocks[i], more)
		}
	}
}

func TestHardMovesGetMoreTime(t *testing.T) {
	p := DefaultParams().tuned
	easy := pace{steady: 10, effort: 0.95}.scale(&p)
	if easy >= 1 {
		t.Errorf("an easy move gets %v of its share", easy)
	}
	for why, hard := range map[string]pace{
		"the move has changed":        {steady: 0, effort: 0.95},
		"the score is falling":        {steady: 10, effort: 0.95, drop: 60},
		"rivals are costly":           {steady: 10, effort: 0.3},
		"the last move promised more": {steady: 10, effort: 0.95, surprise: 120},
	} {
		if got := hard.scale(&p); got < 1.25*easy {
			t.Errorf("%s, yet the scale is %v against %v", why, got, easy)
		}
	}
	if few, all := (pace{pieces: 8}).scale(&p), (pace{pieces: 32}).scale(&p); few < 1.25*all {
		t.Errorf("few pieces are left, yet the scale is %v against %v", few, all)
	}
}
