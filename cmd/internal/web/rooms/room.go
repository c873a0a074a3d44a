package rooms

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
)

// MaxEvents bounds the moves, take-backs and rematches of one room.
const MaxEvents = 20_000

// Room is a series of games between two seats. It is safe for concurrent use.
type Room struct {
	id   string
	hall *Hall

	mu      sync.Mutex
	journal journal

	// What the journal rebuilds.
	version int // counts events
	touched time.Time
	terms   terms
	control game.TimeControl
	seats   [2]seat
	paused  bool
	deal    deal
	game    *game.Game
	plies   []api.Ply
	added   []int              // the version that brought each ply
	banks   [][2]time.Duration // each side's time at each ply
	earlier []string           // finished games, as PGN
	results []string           // and how they ended
	// flagFell is whether the mover's time ran out, and calledOff whether that
	// ended the game without a result.
	flagFell, calledOff bool

	// What lasts only as long as the process.
	standing api.Line
	opening  *string // nil until it is asked for
	turn     stopwatch
	dormant  bool // restored, and not yet visited
	stalled  bool // the disk has refused a write
	trouble  string
	fault    fault
	watchers int
	changed  chan struct{} // closed, and replaced, at every change
	cancel   context.CancelFunc
	closed   bool
}

func (h *Hall) newRoom(id string) *Room {
	return &Room{id: id, hall: h, journal: journal{path: h.path(id + journalSuffix)}, changed: make(chan struct{}), cancel: func() {}}
}

// PGN writes every game of the room.
func (r *Room) PGN() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pgn()
}

func (r *Room) pgn() string { return strings.Join(r.earlier, "") + r.game.NamedPGN() }

// commit saves an event that is known to be in order, and then applies it.
func (r *Room) commit(e event) error {
	if r.closed {
		return api.Refuse(http.StatusServiceUnavailable, "this room has closed")
	}
	if r.version >= MaxEvents && !e.Type.settles() {
		return api.Refuse(http.StatusConflict, "this room has had its %s moves: start a new game", humanize.Comma(MaxEvents))
	}
	e.At = time.Now()
	if e.Type.interrupts() || e.Type == moved && r.banked() {
		e.Used = r.turn.elapsed().Milliseconds()
	} else if e.Type == moved && r.timed() {
		e.Left = max(r.timeLeft(r.game.Turn()).Milliseconds(), 1)
	}
	if err := r.save(e); err != nil {
		r.stall()
		return err
	}
	if err := r.apply(e); err != nil {
		return fmt.Errorf("room %s: %w", r.id, err)
	}
	r.proceed()
	return nil
}

func (r *Room) save(e event) error {
	if err := r.journal.add(e); err != nil {
		r.hall.config.Log.Printf("cannot save room %s: %v", r.id, err)
		return api.Refuse(http.StatusInsufficientStorage, "the server cannot save the game, so nothing was changed")
	}
	return nil
}

// proceed tells everyone of a change, and starts on what follows from it.
func (r *Room) proceed() {
	r.standing, r.opening, r.stalled, r.trouble = api.Standing(r.game), nil, false, ""
	if r.calledOff {
		r.standing.Legal, r.standing.Ending = []string{}, fmt.Sprintf("Called off: %v had left before the game began.", r.game.Turn())
	}
	r.forgive()
	r.schedule()
	r.announce()
}

func (r *Room) announce() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// shut stops the room for good.
func (r *Room) shut() {
	r.closed = true
	r.cancel()
	r.announce()
}

// adopt reads the room's terms.
func (r *Room) adopt(t terms) (err error) {
	if r.terms = t; t.Clock != "" {
		if r.control, err = game.ParseTimeControl(t.Clock); err != nil {
			return err
		}
	}
	for i, name := range t.Levels {
		r.seats[i].program = t.Engines[i]
		if r.seats[i].engine = name != ""; r.seats[i].engine {
			if r.seats[i].opponent, err = game.ParseOpponent(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Room) colorOf(seat int) position.Color {
	if seat == r.deal.WhiteSeat {
		return position.White
	}
	return position.Black
}

func (r *Room) seatNumber(side position.Color) int { return r.deal.WhiteSeat ^ int(side) }

func (r *Room) seatOf(side position.Color) *seat { return &r.seats[r.seatNumber(side)] }

func (r *Room) waiting() bool { return !r.seats[1].taken() }

func (r *Room) over() bool { return r.standing.Ending != "" }
