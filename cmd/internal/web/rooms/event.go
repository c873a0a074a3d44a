package rooms

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
)

// event is one line of a journal. All that was left to chance is settled in it.
type event struct {
	Type eventType `json:"type"`
	At   time.Time `json:"at"`
	Seat int       `json:"seat,omitempty"`
	// Terms opens a room.
	Terms *terms `json:"terms,omitempty"`
	// Person takes Seat.
	Person *person `json:"person,omitempty"`
	// Deal starts a game.
	Deal *deal  `json:"deal,omitempty"`
	Move string `json:"move,omitempty"`
	// Used is the milliseconds that Move, or an ending in mid-turn, takes off the mover's clock.
	Used int64 `json:"used,omitempty"`
	// Left is the milliseconds that Move had to spare, where each move has its own time.
	Left int64 `json:"left,omitempty"`
	// Receipt names the request of Seat that caused the event.
	Receipt string `json:"receipt,omitempty"`
}

type eventType string

const (
	opened      eventType = "open"
	joined      eventType = "join"
	moved       eventType = "move"
	tookBack    eventType = "undo"
	resigned    eventType = "resign"
	timedOut    eventType = "timeout"
	calledOff   eventType = "calloff"
	offeredDraw eventType = "offerdraw"
	agreedDraw  eventType = "draw"
	offered     eventType = "offer"   // of a rematch
	declined    eventType = "decline" // or withdrawn, by the seat that offered
	rematched   eventType = "rematch"
	paused      eventType = "pause"
	resumed     eventType = "resume"
	disowned    eventType = "delete"
	substituted eventType = "substitute"
)

// settles reports whether an event only ends a game or an offer, which even a
// full room allows.
func (t eventType) settles() bool {
	return slices.Contains([]eventType{resigned, timedOut, calledOff, agreedDraw, declined, disowned}, t)
}

// interrupts reports whether an event ends a game while the mover still has time.
func (t eventType) interrupts() bool { return t == resigned || t == agreedDraw }

// deal is what differs from one game of a room to the next.
type deal struct {
	FEN       string `json:"fen"`
	WhiteSeat int    `json:"whiteSeat"`
	Seed      uint64 `json:"seed,string"`
}

// apply changes the room by one event. It checks only what a damaged journal
// could get wrong: who may do what has been settled before an event is written.
func (r *Room) apply(e event) error {
	if (e.Type == opened) != (r.version == 0) || !isSeat(e.Seat) {
		return fmt.Errorf("misplaced %q event", e.Type)
	}
	r.version++
	if e.Type != disowned {
		r.touched = e.At
	}
	r.seats[e.Seat].keep(e.Receipt)
	r.seats[e.Seat].away = false
	if e.Type.interrupts() {
		r.turn = stopwatch{earlier: time.Duration(e.Used) * time.Millisecond}
	}
	switch e.Type {
	case opened:
		if e.Terms == nil {
			return errors.New("the room has no terms")
		}
		if err := r.adopt(*e.Terms); err != nil {
			return err
		}
		fallthrough
	case joined:
		if e.Person == nil {
			return errors.New("nobody takes the seat")
		}
		r.seats[e.Seat].person = *e.Person
		return r.start(e)
	case rematched:
		r.earlier, r.results = append(r.earlier, r.game.NamedPGN()), append(r.results, r.game.Outcome().Result())
		r.seats[0].disowned, r.seats[1].disowned = false, false
		return r.start(e)
	case moved:
		return r.play(e)
	case tookBack:
		r.takeBack(r.colorOf(e.Seat))
	case resigned:
		return r.game.Resign(r.colorOf(e.Seat))
	case timedOut:
		r.flagFell = true
		return r.game.Forfeit(r.game.Turn())
	case calledOff:
		r.flagFell, r.calledOff = true, true
	case offeredDraw:
		r.seats[e.Seat].offer, r.seats[e.Seat].offered = drawOffer, r.version
	case agreedDraw:
		return r.game.AgreeDraw()
	case offered:
		r.forgetOffers()
		r.seats[e.Seat].offer, r.seats[e.Seat].offered = rematchOffer, r.version
	case declined:
		r.seats[e.Seat].offer = noOffer
		r.turnDown(e.Seat)
	case paused, resumed:
		r.paused = e.Type == paused
	case substituted:
		r.substitute()
	case disowned:
		r.seats[e.Seat].disowned = true
	default:
		return fmt.Errorf("unknown event %q", e.Type)
	}
	return nil
}

func (r *Room) start(e event) error {
	if e.Deal == nil || !isSeat(e.Deal.WhiteSeat) {
		return errors.New("the game has no colours")
	}
	g, err := game.New(game.Setup{Variant: r.terms.Variant, FEN: e.Deal.FEN})
	if err != nil {
		return err
	}
	r.game, r.deal, r.paused, r.fault = g, *e.Deal, false, fault{}
	r.banks = [][2]time.Duration{{r.control.Base, r.control.Base}}
	r.reopen()
	other := &r.seats[1-e.Seat]
	other.away = other.missable && !other.engine
	g.White, g.Black = r.seatOf(position.White).title(), r.seatOf(position.Black).title()
	g.SetTag("Date", e.At.Format("2006.01.02"))
	g.SetTag("Round", strconv.Itoa(len(r.earlier)+1))
	if r.banked() {
		g.SetTag("TimeControl", fmt.Sprintf("%g+%g", r.control.Base.Seconds(), r.control.Increment.Seconds()))
	}
	r.plies, r.added = []api.Ply{api.Ply{}.Reaching(g.Board())}, []int{r.version}
	return nil
}

// reopen clears what an ending leaves behind, and begins a turn.
func (r *Room) reopen() {
	r.flagFell, r.calledOff, r.turn = false, false, stopwatch{}
	r.forgetOffers()
}

func (r *Room) play(e event) error {
	side := r.game.Turn()
	move, err := r.game.Play(e.Move)
	if err != nil {
		return fmt.Errorf("move %q: %w", e.Move, err)
	}
	r.punch(side, time.Duration(e.Used)*time.Millisecond)
	if r.banked() {
		r.game.Comment(clockComment(r.banks[len(r.banks)-1][side]))
	} else if e.Left > 0 {
		r.game.Comment(clockComment(time.Duration(e.Left) * time.Millisecond))
	}
	r.turnDown(r.seatNumber(side))
	r.seatOf(side).declined = noOffer
	r.plies = append(r.plies, api.MoveOf(r.game.Rules(), move).Reaching(r.game.Board()))
	r.added = append(r.added, r.version)
	return nil
}

// takeBack withdraws an ending that the board does not show, or else the side's
// last move.
func (r *Room) takeBack(side position.Color) {
	r.reopen()
	if r.game.Resume() || !r.game.TakeBack(side) {
		return
	}
	count := len(r.game.History()) + 1
	r.plies, r.added, r.banks = r.plies[:count], r.added[:count], r.banks[:count]
}
