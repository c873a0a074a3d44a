package referee

import (
	"time"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/uci/client"
)

// clock is one side's time.
type clock struct {
	limits    *settings.Limits
	remaining time.Duration
	movesToGo int
}

// newClock starts with the first increment already added, as other runners do.
func newClock(limits *settings.Limits) clock {
	return clock{limits, limits.Base + limits.Increment, limits.Moves}
}

// face returns what engines are told, or nil if the side has no clock.
func (c *clock) face() *client.Clock {
	if !c.limits.HasClock() {
		return nil
	}
	return &client.Clock{Remaining: c.remaining, Increment: c.limits.Increment}
}

// allowance returns the time for the next move, if that is limited.
func (c *clock) allowance() (time.Duration, bool) {
	if c.limits.MoveTime > 0 {
		return c.limits.MoveTime, true
	}
	return c.remaining, c.limits.HasClock()
}

// spend charges a move. If that loses on time it returns the overrun, or else 0.
// Engines are told whole milliseconds, so less than one is no overrun.
func (c *clock) spend(elapsed time.Duration) time.Duration {
	allowance, timed := c.allowance()
	if overrun := (elapsed - allowance).Truncate(time.Millisecond); timed && overrun > c.limits.Margin {
		return overrun
	}
	c.remaining = max(c.remaining-elapsed, 0) + c.limits.Increment
	if c.limits.Moves > 0 {
		if c.movesToGo--; c.movesToGo == 0 {
			c.movesToGo = c.limits.Moves
			c.remaining += c.limits.Base
		}
	}
	return 0
}
