package rooms

import (
	"context"
	"net/http"
	"slices"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
)

const (
	// maxMoveLength is far above any way to write a move.
	maxMoveLength    = 64
	maxReceiptLength = 64
)

// Caller is who asks for an action.
type Caller struct {
	Token string
	// Receipt, unless empty, names the request. One that is sent again, because
	// its reply was lost, succeeds without acting twice.
	Receipt string
	// Offer, unless 0, makes the request an answer to the offer that stood at that
	// version of the room, and to no other.
	Offer int
}

func conflict(reason string) error { return api.Refuse(http.StatusConflict, "%s", reason) }

// Join takes the free seat of an online room, and starts the game. A guest who
// chooses the token can ask again, and so survive a lost reply.
func (r *Room) Join(name, token string) (Ticket, error) {
	guest, token, err := newPerson(name, token)
	if err != nil {
		return Ticket{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	ticket := Ticket{ID: r.id, Seat: 1, Token: token}
	switch {
	case r.seats[1].heldBy(token):
		return ticket, nil
	case !r.waiting():
		return Ticket{}, conflict("both seats are taken, but you can watch")
	case r.seats[0].heldBy(token):
		return Ticket{}, conflict("that token holds the other seat")
	}
	next := r.deal
	next.WhiteSeat = r.hall.toss()
	if err := r.commit(event{Type: joined, Seat: 1, Person: guest, Deal: &next}); err != nil {
		return Ticket{}, err
	}
	return ticket, nil
}

// Greet returns the seat that a token holds, and notes that its player is here.
// A page that waits for a game to begin does this every second or so.
func (r *Room) Greet(token string) (seat int, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.greet(token)
}

func (r *Room) greet(token string) (int, error) {
	for i := range r.seats {
		if s := &r.seats[i]; s.heldBy(token) {
			s.heard, s.missable, s.away = time.Now(), true, false
			return i, nil
		}
	}
	return 0, api.Refuse(http.StatusForbidden, "you have no seat in this room")
}

// act commits the event, if any, that decide chooses for the caller's seat. The
// room is locked meanwhile.
func (r *Room) act(c Caller, decide func(seat int) (event, error)) error {
	if len(c.Receipt) > maxReceiptLength {
		return api.Refuse(http.StatusBadRequest, "an Idempotency-Key may have at most %d characters", maxReceiptLength)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	// The clock's own timer may be running late.
	if r.outOfTime() {
		if err := r.commit(r.flagFall()); err != nil {
			return err
		}
	}
	seat, err := r.greet(c.Token)
	if err != nil || slices.Contains(r.seats[seat].receipts, c.Receipt) {
		return err
	}
	e, err := decide(seat)
	if err != nil || e.Type == "" {
		return err
	}
	e.Seat, e.Receipt = seat, c.Receipt
	return r.commit(e)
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
func (r *Room) Move(c Caller, text string, ply *int) error {
	if len(text) > maxMoveLength {
		return api.Refuse(http.StatusUnprocessableEntity, "that is too long to be a move")
	}
	return r.act(c, func(seat int) (event, error) {
		if err := r.onMove(seat); err != nil {
			return event{}, err
		}
		if ply != nil && *ply != len(r.plies)-1 {
			return event{}, conflict("the position has changed since that move was chosen")
		}
		move, err := r.game.Play(text)
		if err != nil {
			return event{}, api.Refuse(http.StatusUnprocessableEntity, "cannot play %s: %v", text, err)
		}
		r.game.Undo() // it counts only once it is saved
		return event{Type: moved, Move: move.UCI}, nil
	})
}

// TakeBack withdraws, against the engine, an ending that the board does not
// show, or else the last move. The clocks go back too.
func (r *Room) TakeBack(c Caller) error {
	return r.act(c, func(seat int) (event, error) {
		needed := 2 // the start, and the move
		if r.colorOf(seat) == r.game.Turn() {
			needed++
		}
		switch {
		case r.terms.Kind != Engine:
			return event{}, conflict("moves can be taken back only against the engine")
		case len(r.plies) < needed && r.game.Outcome() == position.Judge(r.game.Board()):
			return event{}, conflict("you have no move to take back")
		}
		return event{Type: tookBack}, nil
	})
}

// Hint suggests a move against the engine.
func (r *Room) Hint(ctx context.Context, c Caller) (hint api.Ply, err error) {
	var pos position.Position
	if err := r.act(Caller{Token: c.Token}, func(seat int) (event, error) {
		if r.terms.Kind != Engine {
			return event{}, conflict("hints are given only against the engine")
		}
		pos = r.game.Position()
		return event{}, r.onMove(seat)
	}); err != nil {
		return hint, err
	}
	err = r.hall.config.Engines.Quick().Try(ctx, func(engine *game.Engine) error {
		move, err := engine.Hint(ctx, pos)
		hint = api.MoveOf(pos.Rules(), move)
		return err
	})
	return hint, err
}

// Resign gives the game up.
func (r *Room) Resign(c Caller) error {
	return r.act(c, func(seat int) (event, error) { return event{Type: resigned}, r.playing(seat) })
}

// Pause stops the engine playing itself.
func (r *Room) Pause(c Caller) error { return r.hold(c, paused) }

// Resume undoes Pause, or has an engine that failed try again.
func (r *Room) Resume(c Caller) error { return r.hold(c, resumed) }

func (r *Room) hold(c Caller, change eventType) error {
	return r.act(c, func(int) (event, error) {
		if change == resumed && r.halted() {
			return event{Type: resumed}, nil
		}
		if r.terms.Kind != Watch {
			return event{}, conflict("only the engine's games against itself can be paused")
		}
		if r.paused == (change == paused) {
			return event{}, nil
		}
		return event{Type: change}, nil
	})
}
