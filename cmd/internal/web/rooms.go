package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/rooms"
)

const (
	enginePace   = 400 * time.Millisecond
	pingInterval = time.Second
	// streamPatience is how long a watcher may leave a message unread.
	streamPatience = 30 * time.Second
)

// visit is a request to one room.
type visit struct {
	*http.Request
	room   *rooms.Room
	caller rooms.Caller
	// since is the last version of the room that the sender has seen.
	since int
}

func (s *Server) visit(r *http.Request) (visit, error) {
	room, err := s.hall.Room(r.PathValue("id"))
	if err != nil {
		return visit{}, err
	}
	v := visit{Request: r, room: room, caller: callerOf(r)}
	if v.since, err = versionIn(r, "since"); err == nil {
		v.caller.Offer, err = versionIn(r, "offer")
	}
	return v, err
}

func callerOf(r *http.Request) rooms.Caller {
	return rooms.Caller{Token: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), Receipt: r.Header.Get("Idempotency-Key")}
}

func versionIn(r *http.Request, parameter string) (int, error) {
	version, err := strconv.Atoi(cmp.Or(r.URL.Query().Get(parameter), "0"))
	if err != nil || version < 0 {
		return 0, api.Refuse(http.StatusBadRequest, "%s must be a version of the room, such as 0", parameter)
	}
	return version, nil
}

// viewAfter answers with the room, unless the action before it failed.
func (v visit) viewAfter(err error) (any, error) {
	view, _ := v.room.View(v.since)
	if seat, stranger := v.room.Greet(v.caller.Token); stranger == nil {
		view.YourSeat = &seat
	}
	return view, err
}

func (s *Server) openRooms(config Config) error {
	hall, err := rooms.Open(rooms.Config{
		Dir: config.Dir, Engines: s.engines, MoveTime: config.MoveTime, MaxRooms: config.MaxRooms,
		Pace: enginePace, Seed: config.Seed, Log: s.log,
	})
	if err != nil {
		return err
	}
	s.hall, s.closers = hall, append(s.closers, hall.Close)
	s.routeRooms()
	return nil
}

func (s *Server) routeRooms() {
	s.route("POST /api/rooms", func(r *http.Request) (any, error) {
		var request rooms.Request
		if err := readJSON(r, &request); err != nil {
			return nil, err
		}
		return s.hall.Create(request)
	})
	s.route("GET /api/rooms", func(r *http.Request) (any, error) {
		ids := strings.Split(r.URL.Query().Get("ids"), ",")
		summaries, err := s.hall.Summaries(ids)
		if r.URL.Query().Has("expired") {
			summaries = append(summaries, s.hall.Expired(ids)...)
		}
		return summaries, err
	})
	s.route("POST /api/rooms/{id}/delete", func(r *http.Request) (any, error) {
		return struct{}{}, s.hall.Delete(r.PathValue("id"), callerOf(r))
	})
	for pattern, answer := range map[string]func(visit) (any, error){
		"GET /api/rooms/{id}":             func(v visit) (any, error) { return v.viewAfter(nil) },
		"POST /api/rooms/{id}/join":       join,
		"POST /api/rooms/{id}/move":       move,
		"POST /api/rooms/{id}/hint":       func(v visit) (any, error) { return v.room.Hint(v.Context(), v.caller) },
		"POST /api/rooms/{id}/undo":       func(v visit) (any, error) { return v.viewAfter(v.room.TakeBack(v.caller)) },
		"POST /api/rooms/{id}/resign":     func(v visit) (any, error) { return v.viewAfter(v.room.Resign(v.caller)) },
		"POST /api/rooms/{id}/draw":       func(v visit) (any, error) { return v.viewAfter(v.room.Draw(v.caller)) },
		"POST /api/rooms/{id}/decline":    func(v visit) (any, error) { return v.viewAfter(v.room.Decline(v.caller)) },
		"POST /api/rooms/{id}/rematch":    func(v visit) (any, error) { return v.viewAfter(v.room.Rematch(v.caller)) },
		"POST /api/rooms/{id}/substitute": func(v visit) (any, error) { return v.viewAfter(v.room.Substitute(v.caller)) },
		"POST /api/rooms/{id}/pause":      func(v visit) (any, error) { return v.viewAfter(v.room.Pause(v.caller)) },
		"POST /api/rooms/{id}/resume":     func(v visit) (any, error) { return v.viewAfter(v.room.Resume(v.caller)) },
	} {
		s.route(pattern, func(r *http.Request) (any, error) {
			v, err := s.visit(r)
			if err != nil {
				return nil, err
			}
			return answer(v)
		})
	}
	s.routes.HandleFunc("GET /api/rooms/{id}/pgn", s.sendPGN)
	s.routes.HandleFunc("GET /api/rooms/{id}/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if v, err := s.visit(r); err != nil {
			s.refuse(w, r, err)
		} else {
			s.sendEvents(w, v)
		}
	})
}

func join(v visit) (any, error) {
	var request struct {
		Name  string `json:"name"`
		Token string `json:"token"`
	}
	if err := readJSON(v.Request, &request); err != nil {
		return nil, err
	}
	return v.room.Join(request.Name, request.Token)
}

func move(v visit) (any, error) {
	var request struct {
		Move string `json:"move"`
		Ply  *int   `json:"ply"`
	}
	if err := readJSON(v.Request, &request); err != nil {
		return nil, err
	}
	return v.viewAfter(v.room.Move(v.caller, request.Move, request.Ply))
}

func (s *Server) sendPGN(w http.ResponseWriter, r *http.Request) {
	text, err := s.hall.PGN(r.PathValue("id"))
	if err != nil {
		s.refuse(w, r, err)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "application/x-chess-pgn; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": "halftwist-" + r.PathValue("id") + ".pgn"}))
	_, _ = io.WriteString(w, text) // fails only if the browser has gone
}

// sendEvents streams the room as server-sent events: now, and after each change.
// A slow reader skips to the latest, and misses no ply.
func (s *Server) sendEvents(w http.ResponseWriter, v visit) {
	if !s.streams.TryAcquire(1) {
		s.refuse(w, v.Request, api.Refuse(http.StatusServiceUnavailable, "too many pages are open on this server (limit %s)", humanize.Comma(maxStreams)))
		return
	}
	defer s.streams.Release(1)
	defer v.room.Attend()()

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the moves back
	control := http.NewResponseController(w)
	send := func(message string) bool {
		_ = control.SetWriteDeadline(time.Now().Add(streamPatience)) // a writer without deadlines still streams
		_, err := io.WriteString(w, message)
		return err == nil && control.Flush() == nil
	}
	ping := time.NewTicker(pingInterval)
	defer ping.Stop()

	view, changed := v.room.View(v.since)
	for alive := send(message(view)); alive && changed != nil; {
		select {
		case <-changed:
			view, changed = v.room.View(view.Version)
			ping.Reset(pingInterval) // any message shows that the stream is alive
			alive = send(message(view))
		case <-ping.C:
			alive = send("event: ping\ndata:\n\n")
		case <-v.Context().Done():
			alive = false
		}
	}
}

func message(view rooms.View) string {
	data, _ := json.Marshal(view) // strings and numbers cannot fail
	return fmt.Sprintf("data: %s\n\n", data)
}
