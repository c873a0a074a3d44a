package rooms

import (
	"context"
	"time"

	"halftwist/cmd/internal/game"
)

// offer is what one seat proposes to the other.
type offer string

const (
	noOffer      offer = ""
	drawOffer    offer = "draw"
	rematchOffer offer = "rematch"
)

// absence is how long a seat may go unheard before its player is taken to have left.
const absence = 15 * time.Second

// Draw offers a draw, or accepts one. An offer stands until the opponent moves.
func (r *Room) Draw(c Caller) error {
	return r.act(c, func(seat int) (event, error) {
		switch err := r.playing(seat); {
		case err != nil:
			return event{}, err
		case c.misses(&r.seats[1-seat], drawOffer):
			return event{}, conflict("the offer of a draw no longer stands")
		case r.seats[seat].offer == drawOffer:
			return event{}, nil
		case r.seats[1-seat].offer == drawOffer:
			return event{Type: agreedDraw}, nil
		case r.seats[seat].declined == drawOffer:
			return event{}, conflict("your offer was declined: make a move before you offer again")
		}
		return event{Type: offeredDraw}, nil
	})
}

// Rematch asks for another game, which starts once both seats want it. An
// engine always does. The offer lapses if its seat falls silent: see Greet.
func (r *Room) Rematch(c Caller) error {
	return r.act(c, func(seat int) (event, error) {
		switch opponent := &r.seats[1-seat]; {
		case !r.over():
			return event{}, conflict("finish this game first")
		case c.misses(opponent, rematchOffer):
			return event{}, conflict("the offer of a rematch no longer stands")
		case r.seats[seat].offer == rematchOffer:
			return event{}, nil
		case !opponent.engine && opponent.offer != rematchOffer:
			return event{Type: offered}, nil
		}
		whiteSeat := r.deal.WhiteSeat
		if r.terms.swapsColors() {
			whiteSeat = 1 - whiteSeat
		}
		next, err := r.terms.deal(whiteSeat, r.hall.draw())
		return event{Type: rematched, Deal: next}, err
	})
}

// Decline turns the opponent's offer down, or withdraws the caller's own.
func (r *Room) Decline(c Caller) error {
	return r.act(c, func(int) (event, error) {
		if offerer := r.offering(r.negotiable()); offerer == nil || c.misses(offerer, r.negotiable()) {
			return event{}, nil
		}
		return event{Type: declined}, nil
	})
}

// misses reports whether the caller answers an offer that the seat no longer makes.
func (c Caller) misses(s *seat, what offer) bool {
	return c.Offer != 0 && (s.offer != what || s.offered > c.Offer)
}

// negotiable returns the one thing that can be offered now.
func (r *Room) negotiable() offer {
	if r.over() {
		return rematchOffer
	}
	return drawOffer
}

// offering returns the seat that has made an offer, or nil.
func (r *Room) offering(what offer) *seat {
	for i := range r.seats {
		if r.seats[i].offer == what {
			return &r.seats[i]
		}
	}
	return nil
}

// turnDown has a seat refuse whatever the other has offered.
func (r *Room) turnDown(seat int) {
	if other := &r.seats[1-seat]; other.offer != noOffer {
		other.offer, other.declined = noOffer, other.offer
	}
}

func (r *Room) forgetOffers() {
	for i := range r.seats {
		r.seats[i].offer, r.seats[i].declined = noOffer, noOffer
	}
}

// watchRematchOffer withdraws the offer of a player who leaves.
func (r *Room) watchRematchOffer(ctx context.Context) {
	for i := range r.seats {
		if s := &r.seats[i]; s.offer == rematchOffer {
			r.after(ctx, absence-time.Since(s.heard), func() {
				if s.present() {
					r.schedule()
				} else {
					r.commitOwn(event{Type: declined, Seat: i})
				}
			})
		}
	}
}

// considerDraw has the engine answer an offer. Neither clock runs meanwhile.
func (r *Room) considerDraw(ctx context.Context) {
	const engineSeat = 1
	pos, side := r.game.Position(), r.colorOf(engineSeat)
	r.hall.tasks.Go(func() {
		answer := event{Type: declined, Seat: engineSeat}
		err := r.hall.config.Engines.Quick().Queue(ctx, func(engine *game.Engine) error {
			accepts, err := engine.AcceptsDraw(ctx, pos, side)
			if accepts {
				answer.Type = agreedDraw
			}
			return err
		})
		if r.succeeded(ctx, err) {
			r.unlessEnded(ctx, func() { r.commitOwn(answer) })
		}
	})
}
