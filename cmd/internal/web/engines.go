package web

import (
	"cmp"
	"runtime"

	"golang.org/x/sync/semaphore"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/engines"
)

const maxUploads = 2

// EngineConfig is the part of a Config that sets up the engines.
type EngineConfig struct {
	MaxSearches int
	// Library holds the engines' tables and book, if any.
	Library *game.Library
}

// DefaultMaxSearches leaves a processor free to answer moves.
func DefaultMaxSearches() int { return min(max(runtime.GOMAXPROCS(0)-1, 1), 8) }

// analyst is the part of a Server that searches.
type analyst struct {
	library *game.Library
	engines *engines.Pool
	endless *engines.Endless
	uploads *semaphore.Weighted
}

// openEngines readies s.engines, and routes the requests that need no room.
func (s *Server) openEngines(config Config) error {
	s.analyst = analyst{
		library: config.Library,
		engines: engines.NewPool(cmp.Or(config.MaxSearches, DefaultMaxSearches()), config.Library),
		uploads: semaphore.NewWeighted(maxUploads),
	}
	s.routeAnalysis()
	s.routeStudy()
	return nil
}
