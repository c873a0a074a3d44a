package rooms

import (
	"context"
	"fmt"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
)

// retryDelay separates the tries at a disk that has refused a write.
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

// wake restarts a restored room. The side to move begins its turn again, and only
// now, since nobody could move while the server was down.
func (r *Room) wake() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.dormant {
		return
	}
	r.dormant = false
	if offerer := r.offering(rematchOffer); offerer != nil {
		offerer.heard = time.Now()
	}
	r.schedule()
}

// schedule abandons whatever the room was waiting for, and starts on what it
// must wait for now.
func (r *Room) schedule() {
	r.cancel()
	r.turn.stop()
	if r.closed || r.dormant {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	switch {
	case r.stalled:
		r.after(ctx, retryDelay, r.retryDisk)
	case r.over():
		r.watchRematchOffer(ctx)
	case r.waiting(), r.paused, r.halted(), r.terms.Kind == Watch && r.watchers == 0:
	case r.terms.Kind == Engine && r.offering(drawOffer) != nil:
		r.considerDraw(ctx)
	case r.seatOf(r.game.Turn()).engine:
		r.think(ctx)
	default:
		r.runClock(ctx)
	}
}

// think has the engine move. Its clock runs only once its search can begin, so
// that a busy server does not cost it the game.
func (r *Room) think(ctx context.Context) {
	pos, opponent, pace := r.game.Position(), r.seatOf(r.game.Turn()).opponent, r.hall.config.Pace
	opponent.Seed = r.deal.Seed
	program := r.seatOf(r.game.Turn()).program
	if r.banked() {
		opponent.Clock = &search.Clock{Remaining: r.timeLeft(r.game.Turn()), Increment: r.control.Increment}
		pace = min(pace, opponent.Clock.Remaining/100)
	}
	var delay time.Duration
	if r.terms.Kind == Watch {
		delay = pace // the watchers' evaluation of this position may need the same engine
	}
	if r.fault.tries > 0 {
		delay = restartDelay
	}
	r.hall.tasks.Go(func() {
		if !sleep(ctx, delay) {
			return
		}
		due := time.Now().Add(pace)
		move, err := r.reply(ctx, program, pos, opponent)
		if r.succeeded(ctx, err) && sleep(ctx, time.Until(due)) {
			r.unlessEnded(ctx, func() {
				if r.spent() {
					r.commitOwn(r.flagFall())
				} else {
					r.commitOwn(event{Type: moved, Move: pos.FormatMove(move)})
				}
			})
		}
	})
}

// reply asks an engine for its move. The room is not locked.
func (r *Room) reply(ctx context.Context, program string, pos position.Position, opponent game.Opponent) (move position.Move, err error) {
	pool, err := r.hall.config.Engines.Named(program, pos.Rules())
	if err != nil {
		return move, fmt.Errorf("%s cannot go on: %w", program, err)
	}
	err = pool.For(opponent).Queue(ctx, func(engine *game.Engine) error {
		if opponent.Clock != nil {
			r.unlessEnded(ctx, func() { r.runClock(ctx); r.announce() })
		}
		ctx, cancel := withinReason(ctx, program, opponent)
		defer cancel()
		switch move, err = engine.Reply(ctx, pos, opponent); {
		case move != position.NoMove:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		}
		return err
	})
	return move, err
}

func (r *Room) succeeded(ctx context.Context, err error) bool {
	if err != nil {
		r.unlessEnded(ctx, func() { r.blame(err) })
	}
	return err == nil
}

// commitOwn commits what the server does by itself. With nobody to refuse, it
// tells everyone of a failure.
func (r *Room) commitOwn(e event) {
	if err := r.commit(e); err != nil && !r.stalled {
		r.trouble = err.Error()
		r.announce()
	}
}

// stall stops the game because nothing can be saved, and gives back the time of
// the turn in progress.
func (r *Room) stall() {
	r.stalled, r.trouble, r.turn = true, "the server cannot save the game, so play waits until it can", stopwatch{}
	r.schedule()
	r.announce()
}

func (r *Room) retryDisk() {
	if r.journal.hasRoom() {
		r.proceed()
	} else {
		r.schedule()
	}
}

// after runs an action with the room locked, unless ctx ends first. Any commit
// ends the ctx that schedule hands out.
func (r *Room) after(ctx context.Context, wait time.Duration, action func()) {
	r.hall.tasks.Go(func() {
		if sleep(ctx, wait) {
			r.unlessEnded(ctx, action)
		}
	})
}

func (r *Room) unlessEnded(ctx context.Context, action func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ctx.Err() == nil {
		action()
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
