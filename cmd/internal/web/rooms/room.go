package rooms

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
	"halftwist/search"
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
	seats   [2]seat
	paused  bool
	deal    deal
	game    *game.Game
	plies   []api.Ply
	added   []int    // the version that brought each ply
	earlier []string // finished games, as PGN

	// What lasts only as long as the process.
	standing api.Line
	deadline time.Time // zero while no clock runs
	dormant  bool      // restored, and not yet visited
	trouble  string
	watchers int
	changed  chan struct{} // closed, and replaced, at every change
	cancel   context.CancelFunc
	closed   bool
}

func (h *Hall) newRoom(id string) *Room {
	return &Room{id: id, hall: h, journal: journal{path: h.path(id + journalSuffix)}, changed: make(chan struct{}), cancel: func() {}}
}

// View is what anyone may know of a room.
type View struct {
	api.Line
	ID        string      `json:"id"`
	Kind      Kind        `json:"kind"`
	Version   int         `json:"version"`
	Round     int         `json:"round"`
	Seats     [2]SeatView `json:"seats"`
	WhiteSeat int         `json:"whiteSeat"`
	Practice  string      `json:"practice,omitempty"`
	// MoveTime and TimeLeft are in milliseconds. TimeLeft is nil while no clock runs.
	MoveTime int64  `json:"moveTime,omitempty"`
	TimeLeft *int64 `json:"timeLeft,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
	// Trouble says why the game cannot go on for now.
	Trouble string `json:"trouble,omitempty"`
}

// SeatView is what anyone may know of a seat.
type SeatView struct {
	Name    string `json:"name"`
	Taken   bool   `json:"taken"`
	Rematch bool   `json:"rematch"`
}

// View describes the room, less the plies that it already had at version since.
// The channel is closed at the next change; it is nil once the room has closed.
func (r *Room) View(since int) (View, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := View{
		Line: r.standing, ID: r.id, Kind: r.terms.Kind, Version: r.version, Round: len(r.earlier) + 1,
		WhiteSeat: r.deal.WhiteSeat, Practice: r.terms.Practice, Paused: r.paused, Trouble: r.trouble,
	}
	if since <= r.version {
		v.Keep, _ = slices.BinarySearch(r.added, since+1)
	}
	v.Plies = append([]api.Ply{}, r.plies[v.Keep:]...)
	for i, s := range r.seats {
		v.Seats[i] = SeatView{Name: s.title(), Taken: s.taken(), Rematch: s.wantsRematch}
	}
	if r.terms.Kind == Online {
		v.MoveTime = r.hall.config.MoveTime.Milliseconds()
	}
	if !r.deadline.IsZero() {
		v.TimeLeft = new(max(time.Until(r.deadline).Milliseconds(), 0))
	}
	if r.closed {
		return v, nil
	}
	return v, r.changed
}

// PGN writes every game of the room.
func (r *Room) PGN() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pgn()
}

func (r *Room) pgn() string { return strings.Join(r.earlier, "") + r.game.PGN() }

// commit saves an event that is known to be in order, and then applies it.
func (r *Room) commit(e event) error {
	if r.closed {
		return api.Refuse(http.StatusServiceUnavailable, "this room has closed")
	}
	// A game can always be ended.
	if r.version >= MaxEvents && e.Type != timedOut && e.Type != resigned {
		return api.Refuse(http.StatusConflict, "this room has had its %s moves: start a new game", humanize.Comma(MaxEvents))
	}
	e.At = time.Now()
	if err := r.save(e); err != nil {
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
	r.standing, r.trouble = api.Standing(r.game), ""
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

func (r *Room) seatEngines() (err error) {
	for i, name := range r.terms.Levels {
		if r.seats[i].engine = name != ""; r.seats[i].engine {
			if r.seats[i].level, err = search.ParseLevel(name); err != nil {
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

func (r *Room) seatOf(side position.Color) *seat { return &r.seats[r.deal.WhiteSeat^int(side)] }

func (r *Room) waiting() bool { return !r.seats[1].taken() }

func (r *Room) over() bool { return r.standing.Ending != "" }
