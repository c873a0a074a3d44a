package game

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// The limits of a time control, far beyond those that people play at.
const (
	longestBase      = 24 * time.Hour
	longestIncrement = time.Hour
)

// TimeControl is each side's time for the game, and what every move adds to it.
// The zero value is a game without clocks.
type TimeControl struct {
	Base, Increment time.Duration
}

// ParseTimeControl reads minutes and an increment in seconds, as in "5+3" or "10".
func ParseTimeControl(text string) (TimeControl, error) {
	minutes, seconds, _ := strings.Cut(strings.ReplaceAll(text, "|", "+"), "+")
	base, baseOK := parseDuration(minutes, time.Minute, longestBase)
	increment, incrementOK := parseDuration(cmp.Or(seconds, "0"), time.Second, longestIncrement)
	if !baseOK || !incrementOK || base < time.Second {
		return TimeControl{}, fmt.Errorf("%.40q is not a time control: give minutes (up to %.0f) and an increment in seconds (up to %.0f), as in 5+3",
			text, longestBase.Minutes(), longestIncrement.Seconds())
	}
	return TimeControl{base, increment}, nil
}

func parseDuration(text string, unit, longest time.Duration) (time.Duration, bool) {
	count, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return time.Duration(count * float64(unit)).Round(time.Millisecond), err == nil && count >= 0 && count <= float64(longest/unit)
}

// String writes the time control as ParseTimeControl reads it.
func (c TimeControl) String() string {
	return fmt.Sprintf("%g+%g", c.Base.Minutes(), c.Increment.Seconds())
}
