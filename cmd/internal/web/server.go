package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/rooms"
)

const (
	maxStreams     = 4000
	maxHeaderBytes = 64 << 10
)

// Config sets up a Server. Only Dir is needed.
type Config struct {
	// Dir holds the saved games.
	Dir string
	// Hosts are the names that the server answers to, besides localhost and
	// numeric addresses.
	Hosts []string
	// MoveTime is what a player in an online room has for each move.
	MoveTime time.Duration
	MaxRooms int
	EngineConfig
	// Seed, unless 0, repeats the colours drawn and the engine's choices.
	Seed uint64
	// Log is told of faults on the server's side.
	Log *log.Logger
}

// Server is the browser board.
type Server struct {
	hosts   []string
	log     *log.Logger
	hall    *rooms.Hall
	routes  *http.ServeMux
	streams *semaphore.Weighted
	analyst
	// closers are run by Close, the last first.
	closers []func() error
}

// New returns a server with the games saved in config.Dir. Close it after use.
func New(config Config) (*Server, error) {
	s := &Server{
		hosts:   config.Hosts,
		log:     cmp.Or(config.Log, log.New(io.Discard, "", 0)),
		routes:  http.NewServeMux(),
		streams: semaphore.NewWeighted(maxStreams),
	}
	// Each part adds its routes and closers, and may use the parts before it.
	for _, open := range []func(Config) error{
		s.openEngines,
		s.openRooms,
		s.openCoach,
		s.openEditor,
		s.openPages,
	} {
		if err := open(config); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	for _, pattern := range []string{"GET /api/", "POST /api/"} {
		s.route(pattern, func(r *http.Request) (any, error) {
			return nil, api.Refuse(http.StatusNotFound, "there is no route %s %s", r.Method, r.URL.Path)
		})
	}
	return s, nil
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	setSafetyHeaders(w.Header())
	if err := s.admit(r); err != nil {
		s.refuse(w, r, err)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// Serve answers on listener until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s,
		ErrorLog:          s.log,
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	// Every move that was answered is saved, so there is nothing to wait for.
	stop := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stop()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Close stops the clocks and searches, and frees the directory for another server.
func (s *Server) Close() error {
	var err error
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
