package rooms

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// idleLimit is how long a room lasts without a change.
	idleLimit = 24 * time.Hour
	// adjournedLimit replaces it for a game left half played against the engine.
	adjournedLimit = 30 * 24 * time.Hour
	// forgottenLimit is how long a room that no person has played in is safe from
	// a full server, if it has an engine in it.
	forgottenLimit = time.Hour
	sweepInterval  = time.Minute
)

// sweep expires idle rooms until ctx ends.
func (h *Hall) sweep(ctx context.Context) {
	for wait := time.Duration(0); sleep(ctx, wait); wait = sweepInterval {
		for _, r := range h.all() {
			h.retireIf(r, (*Room).expired)
		}
	}
}

// makeWay closes a room that has no game in progress, and reports whether there
// was one. Those that nobody has open go first, and then the longest idle.
func (h *Hall) makeWay() bool {
	type candidate struct {
		*Room
		idle time.Duration
	}
	var empty, attended []candidate
	for _, r := range h.all() {
		r.mu.Lock()
		if c := (candidate{r, r.idleTime()}); r.spare() && r.attended() {
			attended = append(attended, c)
		} else if r.spare() {
			empty = append(empty, c)
		}
		r.mu.Unlock()
	}
	for _, candidates := range [][]candidate{empty, attended} {
		slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.idle, a.idle) })
		if slices.ContainsFunc(candidates, func(c candidate) bool { return h.retireIf(c.Room, (*Room).spare) }) {
			return true
		}
	}
	return false
}

// retireIf removes a room if a condition holds, and reports whether it did.
func (h *Hall) retireIf(r *Room, condition func(*Room) bool) bool {
	if !r.closeIf(condition) {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, r.id)
	return true
}

// idleTime goes by the wall clock, which runs on while a computer sleeps.
func (r *Room) idleTime() time.Duration { return time.Since(r.touched.Round(0)) }

func (r *Room) attended() bool { return r.watchers > 0 || r.seats[0].present() || r.seats[1].present() }

// begun reports whether a person has moved in a game against the engine.
func (r *Room) begun() bool {
	return r.terms.Kind == Engine && (len(r.plies) > 2 || len(r.plies) == 2 && r.seatOf(r.game.Turn()).engine)
}

func (r *Room) expired() bool {
	limit := idleLimit
	if r.begun() && !r.over() {
		limit = adjournedLimit
	}
	return !r.turn.running() && r.idleTime() >= limit
}

// spare reports whether closing the room would cut nobody's game short.
func (r *Room) spare() bool {
	forgotten := r.terms.Kind != Online && !r.begun() && !r.attended() && r.idleTime() >= forgottenLimit
	return r.waiting() || r.over() || forgotten
}

func (r *Room) closeIf(condition func(*Room) bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || !condition(r) {
		return false
	}
	if err := r.archive(); err != nil {
		r.hall.config.Log.Printf("cannot expire room %s: %v", r.id, err)
		return false
	}
	r.shut()
	return true
}
