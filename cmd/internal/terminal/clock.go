package terminal

import (
	"context"
	"fmt"
	"strings"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
)

// clocks keeps each side's time in one game.
type clocks struct {
	control game.TimeControl
	// used and earned are each side's thinking and increments, up to the turn in progress.
	used, earned [2]time.Duration
}

func (c clocks) running() bool { return c.control.Base > 0 }

// spent returns all the time that a side has used.
func (s *session) spent(side position.Color) time.Duration {
	if side != s.game.Turn() {
		return s.used[side]
	}
	return s.used[side] + time.Since(s.turnBegan)
}

func (s *session) remaining(side position.Color) time.Duration {
	return s.control.Base + s.earned[side] - s.spent(side)
}

// punchClock charges the turn that has just ended to a side.
func (s *session) punchClock(side position.Color) {
	s.used[side] += time.Since(s.turnBegan)
	s.earned[side] += s.control.Increment
	s.turnBegan = time.Now()
}

// callFlag ends the game if the side to move is out of time, and reports whether it did.
func (s *session) callFlag() bool {
	turn := s.game.Turn()
	return s.running() && s.remaining(turn) <= 0 && s.game.Forfeit(turn) == nil
}

// engineClock returns the clock that the engine must keep within, or nil.
func (s *session) engineClock() *search.Clock {
	if !s.running() {
		return nil
	}
	return &search.Clock{Remaining: s.remaining(s.side.Other()), Increment: s.control.Increment}
}

// clockFaces is the prompt's account of the time.
func (s *session) clockFaces() string {
	switch you, me := s.side, s.side.Other(); {
	case s.running() && s.remaining(you) <= 0:
		return " [your time is up: press Enter]"
	case s.running():
		// A clock shows 0:00 only once it has run out.
		const almostSecond = time.Second - 1
		return fmt.Sprintf(" [you %s, me %s left]", clockFace(s.remaining(you)+almostSecond), clockFace(s.remaining(me)+almostSecond))
	case s.timer:
		return fmt.Sprintf(" [you %s, me %s]", clockFace(s.spent(you)), clockFace(s.spent(me)))
	}
	return ""
}

func clockFace(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

func (s *session) toggleTimer(context.Context, string) error {
	if s.running() {
		s.say(`The prompt shows the clocks. Type "clock off" to play without them.`)
		return nil
	}
	s.timer = !s.timer
	return nil
}

func (s *session) setClock(_ context.Context, text string) error {
	switch {
	case text == "" && s.running():
		s.say(`We play at %v. Type "clock off" to play without clocks.`, s.control)
	case text == "":
		s.say(`We play without clocks. Type "clock 5+3" for 5 minutes each and 3 seconds a move.`)
	case strings.EqualFold(text, "off"):
		s.control = game.TimeControl{}
		s.say("The clocks are off.")
	default:
		control, err := game.ParseTimeControl(text)
		if err != nil {
			s.refuse(err)
			return nil
		}
		s.clocks, s.turnBegan = clocks{control: control}, time.Now()
		s.say("The clocks start at %s each, and every move adds %v.", clockFace(control.Base), control.Increment)
	}
	return nil
}
