package rooms

import (
	"slices"
	"time"

	"halftwist/cmd/internal/web/api"
)

// View is what anyone may know of a room.
type View struct {
	api.Line
	ID        string      `json:"id"`
	Kind      Kind        `json:"kind"`
	Version   int         `json:"version"`
	Round     int         `json:"round"`
	Seats     [2]SeatView `json:"seats"`
	WhiteSeat int         `json:"whiteSeat"`
	// YourSeat is set only in a reply to the holder of a seat.
	YourSeat *int   `json:"yourSeat,omitempty"`
	Practice string `json:"practice,omitempty"`
	// Opening names the game's opening, and where it left theory.
	Opening string `json:"opening,omitempty"`
	// A room with clocks has either a Clock, such as "5+3", or a MoveTime. Clocks
	// holds White's time and Black's, and TimeLeft the mover's while it runs. All
	// are in milliseconds.
	Clock    string  `json:"clock,omitempty"`
	MoveTime int64   `json:"moveTime,omitempty"`
	Clocks   []int64 `json:"clocks,omitempty"`
	TimeLeft *int64  `json:"timeLeft,omitempty"`
	Paused   bool    `json:"paused,omitempty"`
	// Trouble says why the game cannot go on for now.
	Trouble string `json:"trouble,omitempty"`
	// Fault says what an engine did wrong lately. Halted is set once it is asked no more.
	Fault  string `json:"fault,omitempty"`
	Halted bool   `json:"halted,omitempty"`
}

// SeatView is what anyone may know of a seat.
type SeatView struct {
	Name  string `json:"name"`
	Taken bool   `json:"taken"`
	// Engine names the outside engine that plays from it.
	Engine string `json:"engine,omitempty"`
	// Rematch and Draw are its offers. Declined is set once one is turned down.
	Rematch  bool `json:"rematch"`
	Draw     bool `json:"draw,omitempty"`
	Declined bool `json:"declined,omitempty"`
	// Receipt names the last request that it had carried out.
	Receipt string `json:"receipt,omitempty"`
}

// View describes the room, less the plies that it already had at version since.
// The channel is closed at the next change; it is nil once the room has closed.
func (r *Room) View(since int) (View, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := View{
		Line: r.standing, ID: r.id, Kind: r.terms.Kind, Version: r.version, Round: len(r.earlier) + 1, Seats: r.seatViews(),
		WhiteSeat: r.deal.WhiteSeat, Practice: r.terms.Practice, Paused: r.paused, Trouble: r.trouble,
		Opening: r.theory(), Fault: r.faultWords(), Halted: r.halted(),
	}
	if since <= r.version {
		v.Keep, _ = slices.BinarySearch(r.added, since+1)
	}
	v.Plies = append([]api.Ply{}, r.plies[v.Keep:]...)
	r.clockView(&v)
	if r.closed {
		return v, nil
	}
	return v, r.changed
}

func (r *Room) theory() string {
	if r.opening == nil {
		opening := r.game.Opening()
		if r.terms.Kind == Online && !r.over() && opening.Left == "" {
			opening.Next = "" // two people play without advice
		}
		r.opening = new(opening.String())
	}
	return *r.opening
}

func (r *Room) seatViews() (views [2]SeatView) {
	for i, s := range r.seats {
		views[i] = SeatView{
			Name: s.title(), Taken: s.taken(), Engine: s.program,
			Rematch: s.offer == rematchOffer, Draw: s.offer == drawOffer && !r.over(), Declined: s.declined == r.negotiable(),
		}
		if len(s.receipts) > 0 {
			views[i].Receipt = s.receipts[len(s.receipts)-1]
		}
	}
	return views
}

// Summary is enough of a room to tell it from others in a list.
type Summary struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Title is the variant's.
	Title     string      `json:"title"`
	Clock     string      `json:"clock,omitempty"`
	Seats     [2]SeatView `json:"seats"`
	WhiteSeat int         `json:"whiteSeat"`
	Last      api.Ply     `json:"last"`
	Ending    string      `json:"ending"`
	Changed   time.Time   `json:"changed"`
	// Results has one for each game, with "*" for one that has none.
	Results []string `json:"results"`
	Expired bool     `json:"expired,omitempty"`
}

// Summaries describes those of the rooms that exist. Unlike a visit, it starts
// no restored room's clock.
func (h *Hall) Summaries(ids []string) ([]Summary, error) {
	rooms, err := h.find(ids...)
	summaries := make([]Summary, len(rooms))
	for i, r := range rooms {
		r.mu.Lock()
		summaries[i] = Summary{
			ID: r.id, Kind: r.terms.Kind, Title: r.standing.Variant.Title, Clock: r.terms.Clock, Seats: r.seatViews(),
			WhiteSeat: r.deal.WhiteSeat, Last: r.plies[len(r.plies)-1], Ending: r.standing.Ending, Changed: r.touched,
			Results: append(slices.Clone(r.results), r.standing.Result),
		}
		r.mu.Unlock()
	}
	return summaries, err
}
