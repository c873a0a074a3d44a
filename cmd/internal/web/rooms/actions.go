package rooms

import (
	"context"
	"net/http"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
)

// maxMoveLength is far above any way to write a move.
const maxMoveLength = 64

func conflict(reason string) error { return api.Refuse(http.StatusConflict, "%s", reason) }

// Join takes the free seat of an online room, and starts the game.
func (r *Room) Join(name string) (Ticket, error) {
	guest, token, err := newPerson(name)
	if err != nil {
		return Ticket{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.waiting() {
		return Ticket{}, conflict("both seats are taken, but you can watch")
	}
	next := r.deal
	next.WhiteSeat = r.hall.toss()
	if err := r.commit(event{Type: joined, Seat: 1, Person: guest, Deal: &next}); err != nil {
		return Ticket{}, err
	}
	return Ticket{ID: r.id, Seat: 1, Token: token}, nil
}

// as runs an action, with the room locked, for the seat that a token holds.
func (r *Room) as(token string, action func(seat int) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The clock's own timer may be running late.
	if !r.deadline.IsZero() && !time.Now().Before(r.deadline) {
		if err := r.commit(event{Type: timedOut}); err != nil {
			return err
		}
	}
	for i := range r.seats {
		if r.seats[i].heldBy(token) {
			return action(i)
		}
	}
	return api.Refuse(http.StatusForbidden, "you have no seat in this room")
}

// playing refuses a seat that has no game of its own in progress.
func (r *Room) playing(seat int) error {
	switch {
	case r.seats[seat].engine:
		return conflict("the engine plays both sides here")
	case r.waiting():
		return conflict("the game starts when an opponent joins")
	case r.over():
		return conflict("the game is over: " + r.standing.Ending)
	}
	return nil
}

func (r *Room) onMove(seat int) error {
	if err := r.playing(seat); err != nil {
		return err
	}
	if r.colorOf(seat) != r.game.Turn() {
		return conflict("it is not your turn")
	}
	return nil
}

// Move plays a move, written in any usual way. If ply is given, it must count
// the plies played so far, so that a delayed request cannot move in a position
// that its sender never saw.
func (r *Room) Move(token, text string, ply *int) error {
	if len(text) > maxMoveLength {
		return api.Refuse(http.StatusUnprocessableEntity, "that is too long to be a move")
	}
	return r.as(token, func(seat int) error {
		if err := r.onMove(seat); err != nil {
			return err
		}
		if ply != nil && *ply != len(r.plies)-1 {
			return conflict("the position has changed since that move was chosen")
		}
		move, err := r.game.Play(text)
		if err != nil {
			return api.Refuse(http.StatusUnprocessableEntity, "cannot play %s: %v", text, err)
		}
		r.game.Undo() // it counts only once it is saved
		return r.commit(event{Type: moved, Move: move.UCI})
	})
}

// TakeBack withdraws a resignation against the engine, or else the last move.
func (r *Room) TakeBack(token string) error {
	return r.as(token, func(seat int) error {
		needed := 2 // the start, and the move
		if r.colorOf(seat) == r.game.Turn() {
			needed++
		}
		switch {
		case r.terms.Kind != Engine:
			return conflict("moves can be taken back only against the engine")
		case len(r.plies) < needed && r.game.Outcome().Reason != position.Resignation:
			return conflict("you have no move to take back")
		}
		return r.commit(event{Type: tookBack, Seat: seat})
	})
}

// Hint suggests a move against the engine.
func (r *Room) Hint(ctx context.Context, token string) (hint api.Ply, err error) {
	var pos position.Position
	if err := r.as(token, func(seat int) error {
		if r.terms.Kind != Engine {
			return conflict("hints are given only against the engine")
		}
		pos = r.game.Position()
		return r.onMove(seat)
	}); err != nil {
		return hint, err
	}
	err = r.hall.config.Engines.Try(ctx, func(engine *game.Engine) error {
		move, err := engine.Hint(ctx, pos)
		hint = api.MoveOf(pos.Rules(), move)
		return err
	})
	return hint, err
}

// Resign gives the game up.
func (r *Room) Resign(token string) error {
	return r.as(token, func(seat int) error {
		if err := r.playing(seat); err != nil {
			return err
		}
		return r.commit(event{Type: resigned, Seat: seat})
	})
}

// Rematch asks for another game, which starts once both seats want it. An
// engine always does.
func (r *Room) Rematch(token string) error {
	return r.as(token, func(seat int) error {
		switch opponent := r.seats[1-seat]; {
		case !r.over():
			return conflict("finish this game first")
		case r.seats[seat].wantsRematch:
			return nil
		case !opponent.engine && !opponent.wantsRematch:
			return r.commit(event{Type: offered, Seat: seat})
		}
		whiteSeat := r.deal.WhiteSeat
		if r.terms.swapsColors() {
			whiteSeat = 1 - whiteSeat
		}
		next, err := r.terms.deal(whiteSeat, r.hall.draw())
		if err != nil {
			return err
		}
		return r.commit(event{Type: rematched, Seat: seat, Deal: next})
	})
}

// Pause stops the engine playing itself.
func (r *Room) Pause(token string) error { return r.hold(token, paused) }

// Resume undoes Pause.
func (r *Room) Resume(token string) error { return r.hold(token, resumed) }

func (r *Room) hold(token string, change eventType) error {
	return r.as(token, func(int) error {
		if r.terms.Kind != Watch {
			return conflict("only the engine's games against itself can be paused")
		}
		if r.paused == (change == paused) {
			return nil
		}
		return r.commit(event{Type: change})
	})
}
