package rooms

import (
	"context"
	"fmt"
	"strings"
	"time"

	"halftwist/position"
)

// stopwatch times the turn in progress, which may be interrupted.
type stopwatch struct {
	earlier time.Duration
	since   time.Time // zero while stopped
}

func (w *stopwatch) running() bool { return !w.since.IsZero() }

func (w *stopwatch) elapsed() time.Duration {
	if !w.running() {
		return w.earlier
	}
	return w.earlier + time.Since(w.since)
}

func (w *stopwatch) stop() { *w = stopwatch{earlier: w.elapsed()} }

// banked reports whether each side has time for the whole game.
func (r *Room) banked() bool { return r.control.Base > 0 }

// timed reports whether the room has clocks of either sort.
func (r *Room) timed() bool { return r.banked() || r.terms.Kind == Online }

// timeLeft reads one side's clock.
func (r *Room) timeLeft(side position.Color) time.Duration {
	left := r.hall.config.MoveTime
	if r.banked() {
		left = r.banks[len(r.banks)-1][side]
	}
	switch {
	case side != r.game.Turn():
		return left
	case r.flagFell:
		return 0
	}
	return max(left-r.turn.elapsed(), 0)
}

// outOfTime reports whether the mover's flag has fallen. An outside engine's waits
// for its answer, which tells a slow engine from one that has hung.
func (r *Room) outOfTime() bool { return r.spent() && r.seatOf(r.game.Turn()).program == "" }

func (r *Room) spent() bool { return r.turn.running() && r.timeLeft(r.game.Turn()) == 0 }

// punch ends a side's turn, which took so long.
func (r *Room) punch(side position.Color, used time.Duration) {
	bank := r.banks[len(r.banks)-1]
	bank[side] = max(bank[side]-used, 0) + r.control.Increment
	r.banks, r.turn = append(r.banks, bank), stopwatch{}
}

// clockComment writes a clock's reading for PGN, to a tenth of a second.
func clockComment(left time.Duration) string {
	tenths := int(left / (time.Second / 10))
	reading := fmt.Sprintf("%d:%02d:%02d.%d", tenths/36000, tenths/600%60, tenths/10%60, tenths%10)
	return "[%clk " + strings.TrimSuffix(reading, ".0") + "]"
}

// runClock runs the mover's clock, if there is one, until the next schedule.
func (r *Room) runClock(ctx context.Context) {
	if r.timed() {
		r.turn.since = time.Now()
		r.after(ctx, r.timeLeft(r.game.Turn()), func() {
			if r.outOfTime() {
				r.commitOwn(r.flagFall())
			}
		})
	}
}

// flagFall is what follows when the mover's time is up. Nobody loses a game that
// began after they had left.
func (r *Room) flagFall() event {
	if r.seatOf(r.game.Turn()).away {
		return event{Type: calledOff}
	}
	return event{Type: timedOut}
}

// clockView adds the clocks to a view.
func (r *Room) clockView(v *View) {
	if !r.timed() {
		return
	}
	if v.Clock = r.terms.Clock; !r.banked() {
		v.MoveTime = r.hall.config.MoveTime.Milliseconds()
	}
	v.Clocks = []int64{r.timeLeft(position.White).Milliseconds(), r.timeLeft(position.Black).Milliseconds()}
	if r.turn.running() {
		v.TimeLeft = &v.Clocks[r.game.Turn()]
	}
}
