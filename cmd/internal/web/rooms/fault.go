package rooms

import (
	"context"
	"fmt"
	"strings"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
)

const (
	// maxTries is how often an engine is asked for one move before a person must decide.
	maxTries = 2
	// restartDelay comes before the next try.
	restartDelay = time.Second
	// faultShown is the least time for which an engine's fault is told.
	faultShown = 10 * time.Second
	// leastHang is the shortest thought on a clock that is cut short.
	leastHang = 20 * time.Second
)

// fault is what an engine last did wrong. It is not in the journal.
type fault struct {
	words string
	at    time.Time
	// plies is the game's length then, and tries counts the failures since the last event.
	plies, tries int
	// lasting is whether the engine is not worth another try unasked.
	lasting bool
}

// halted reports whether the room has stopped asking the engine for its move.
func (r *Room) halted() bool { return r.fault.tries >= maxTries }

// blame notes an engine's failure, and gives it back the time of its turn.
func (r *Room) blame(err error) {
	r.hall.config.Log.Printf("room %s: %v", r.id, err)
	r.fault = fault{words: err.Error(), at: time.Now(), plies: len(r.plies), tries: r.fault.tries + 1}
	if !external.IsFault(err) {
		r.fault.tries, r.fault.lasting = maxTries, true
	}
	r.turn = stopwatch{}
	r.schedule()
	r.announce()
}

// forgive lets a failed engine try again. Its fault is told until it has been answered.
func (r *Room) forgive() {
	r.fault.tries = 0
	since := len(r.plies) - r.fault.plies
	if fresh := r.terms.Kind == Watch && time.Since(r.fault.at) < faultShown; r.fault.lasting || r.over() || since < 0 || since > 1 && !fresh {
		r.fault = fault{}
	}
}

func (r *Room) faultWords() string {
	words := strings.TrimSuffix(r.fault.words, ".")
	switch {
	case words == "":
		return ""
	case r.halted():
		return words + "."
	}
	return words + ", and was started again."
}

// withinReason stops an outside engine's thought on a clock, since one that hangs
// would otherwise sit out all its time. So long a wait is not repeated unasked.
func withinReason(ctx context.Context, name string, opponent game.Opponent) (context.Context, context.CancelFunc) {
	if name == "" || opponent.Clock == nil {
		return context.WithCancel(ctx)
	}
	left := opponent.Clock.Remaining
	limit := min(max(left/3, leastHang), left+time.Second).Round(time.Second)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("%s has given no move in %v", name, limit))
}

// Substitute has the built-in engine take over from the outside one that is to move.
func (r *Room) Substitute(c Caller) error {
	return r.act(c, func(int) (event, error) {
		if r.over() || r.seatOf(r.game.Turn()).program == "" {
			return event{}, conflict("no outside engine is to move")
		}
		return event{Type: substituted}, nil
	})
}

func (r *Room) substitute() {
	s := r.seatOf(r.game.Turn())
	name := s.program
	s.program, r.turn, r.fault = "", stopwatch{}, fault{}
	*[2]*string{&r.game.White, &r.game.Black}[r.game.Turn()] = name + ", then " + s.title()
}
