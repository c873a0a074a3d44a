package settings

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Limits bound an engine's searches. Zero means no such limit.
type Limits struct {
	// Base and Increment make a clock, which gains Base again every Moves moves.
	Base, Increment time.Duration
	Moves           int
	MoveTime        time.Duration
	// Margin is how far the engine may overrun its time without losing.
	Margin time.Duration
	Nodes  uint64
	Depth  int
}

// HasClock reports whether the engine plays on a clock.
func (l *Limits) HasClock() bool { return l.Base+l.Increment > 0 }

// TimeControl writes the time limit as a PGN tag does, or "-" if there is none.
func (l *Limits) TimeControl() string {
	if l.MoveTime > 0 {
		return formatSeconds(l.MoveTime) + "/move"
	}
	if !l.HasClock() {
		return "-"
	}
	text := formatSeconds(l.Base)
	if l.Moves > 0 {
		text = strconv.Itoa(l.Moves) + "/" + text
	}
	if l.Increment > 0 {
		text += "+" + formatSeconds(l.Increment)
	}
	return text
}

// String lists the limits, such as "8+0.08" or "5000 nodes". It is empty if there are none.
func (l *Limits) String() string {
	var parts []string
	if l.HasClock() || l.MoveTime > 0 {
		parts = append(parts, l.TimeControl())
	}
	if l.Depth > 0 {
		parts = append(parts, fmt.Sprintf("%d plies", l.Depth))
	}
	if l.Nodes > 0 {
		parts = append(parts, fmt.Sprintf("%d nodes", l.Nodes))
	}
	return strings.Join(parts, " and ")
}

func formatSeconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64)
}

// parseSeconds reads seconds or minutes:seconds, to the nearest millisecond.
func parseSeconds(text string) (time.Duration, bool) {
	const most = 1_000_000
	parts := strings.Split(strings.TrimSuffix(text, "s"), ":")
	seconds := 0.0
	for _, part := range parts {
		number, err := strconv.ParseFloat(part, 64)
		if err != nil || strings.Trim(part, "0123456789.") != "" {
			return 0, false
		}
		seconds = 60*seconds + number
	}
	return time.Duration(math.Round(min(seconds, most)*1000)) * time.Millisecond, len(parts) <= 2 && seconds <= most
}

func (l *Limits) setMoveTime(text string) error {
	var ok bool
	if l.MoveTime, ok = parseSeconds(text); !ok || l.MoveTime == 0 && strings.Trim(text, "0.") != "" {
		return errors.New("give the seconds a move, 0.001 or more")
	}
	return nil
}

func (l *Limits) setClock(text string) error {
	errForm := errors.New("write [moves/]time[+increment] in seconds, as in 8+0.08 or 40/2:30, or inf")
	l.Base, l.Increment, l.Moves = 0, 0, 0
	if text == "inf" || text == "infinite" {
		return nil
	}
	if moves, rest, found := strings.Cut(text, "/"); found {
		if moves != "inf" && moves != "infinite" && count(&l.Moves, 0)(moves) != nil {
			return errForm
		}
		text = rest
	}
	base, increment, found := strings.Cut(text, "+")
	var baseOK, incrementOK bool
	l.Base, baseOK = parseSeconds(base)
	if found {
		l.Increment, incrementOK = parseSeconds(increment)
	}
	if !baseOK || found && !incrementOK || !l.HasClock() {
		return errForm
	}
	return nil
}
