package web

import (
	"cmp"
	"net/http"
	"runtime"

	"golang.org/x/sync/semaphore"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/engines"
)

const maxUploads = 2

// EngineConfig is the part of a Config that sets up the engines.
type EngineConfig struct {
	MaxSearches int
	// Library holds the engines' tables and book, if any.
	Library *game.Library
	// Threads and Hash, in megabytes, are for each search but the quick ones. 0 leaves the default.
	Threads, Hash int
	// Programs are the outside engines. A request can choose among them, and no more.
	Programs []*external.Program
}

// DefaultMaxSearches leaves a processor free to answer moves.
func DefaultMaxSearches() int { return min(max(runtime.GOMAXPROCS(0)-1, 1), 8) }

// analyst is the part of a Server that searches.
type analyst struct {
	library *game.Library
	engines *engines.Pool
	uploads *semaphore.Weighted
}

// openEngines readies s.engines, and routes the requests that need no room.
func (s *Server) openEngines(config Config) error {
	s.analyst = analyst{
		library: config.Library,
		engines: engines.New(engines.Config{
			Size: cmp.Or(config.MaxSearches, DefaultMaxSearches()), Library: config.Library,
			Threads: config.Threads, Hash: config.Hash, Programs: config.Programs,
		}),
		uploads: semaphore.NewWeighted(maxUploads),
	}
	s.route("GET /api/engines", s.listEngines)
	s.routeAnalysis()
	s.routeStudy()
	return nil
}

func (s *Server) listEngines(*http.Request) (any, error) {
	type listed struct {
		Name     string   `json:"name"`
		Variants []string `json:"variants"`
	}
	var all []listed
	for _, pool := range append([]*engines.Pool{s.engines}, s.engines.Outside()...) {
		all = append(all, listed{pool.Name(), pool.Variants()})
	}
	return map[string]any{"engines": all}, nil
}
