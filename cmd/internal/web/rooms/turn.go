package rooms

import (
	"context"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// retryDelay separates attempts to save what the server does by itself.
const retryDelay = 5 * time.Second

// Attend counts one more watcher until leave is called. The engine plays itself
// only while it has one.
func (r *Room) Attend() (leave func()) {
	count := func(change int) {
		r.mu.Lock()
		defer r.mu.Unlock()
		before := r.watchers
		r.watchers += change
		if r.terms.Kind == Watch && min(before, r.watchers) == 0 {
			r.schedule()
		}
	}
	count(1)
	return func() { count(-1) }
}

// wake restarts a restored room. The side to move gets a full clock, and only
// now, since nobody could move while the server was down.
func (r *Room) wake() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dormant {
		r.dormant = false
		r.schedule()
	}
}

// schedule abandons whatever the room was waiting for, and starts the clock or
// the engine for the side to move.
func (r *Room) schedule() {
	r.cancel()
	r.deadline = time.Time{}
	if r.closed || r.dormant || r.over() || r.waiting() || r.paused || r.terms.Kind == Watch && r.watchers == 0 {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	now, config := time.Now(), r.hall.config
	if mover := r.seatOf(r.game.Turn()); mover.engine {
		pos, opponent := r.game.Position(), game.Opponent{Level: mover.level, Seed: r.deal.Seed}
		start := now
		if r.terms.Kind == Watch {
			// The watchers' evaluation of this position may need the same engine.
			start = now.Add(config.Pace)
		}
		r.hall.tasks.Go(func() {
			if sleep(ctx, time.Until(start)) {
				r.think(ctx, pos, opponent, start.Add(config.Pace))
			}
		})
	} else if r.terms.Kind == Online {
		due := now.Add(config.MoveTime)
		r.deadline = due
		r.hall.tasks.Go(func() { r.commitAt(ctx, due, event{Type: timedOut}) })
	}
}

func (r *Room) think(ctx context.Context, pos position.Position, opponent game.Opponent, due time.Time) {
	var move position.Move
	err := r.hall.config.Engines.Queue(ctx, func(engine *game.Engine) (err error) {
		move, err = engine.Reply(ctx, pos, opponent)
		return err
	})
	if err == nil {
		r.commitAt(ctx, due, event{Type: moved, Move: pos.FormatMove(move)})
	} else if ctx.Err() == nil {
		r.hall.config.Log.Printf("room %s: the engine failed: %v", r.id, err)
	}
}

// commitAt commits an event when it is due, and again until it is saved, unless
// ctx ends first. Any commit ends ctx.
func (r *Room) commitAt(ctx context.Context, due time.Time, e event) {
	for wait := time.Until(due); sleep(ctx, wait); wait = retryDelay {
		r.mu.Lock()
		if ctx.Err() == nil {
			if err := r.commit(e); err != nil {
				r.trouble = err.Error()
				r.announce()
			}
		}
		r.mu.Unlock()
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
