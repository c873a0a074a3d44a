package web

import (
	"context"
	"net/http"
	"sync/atomic"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/habits"
	"halftwist/cmd/internal/practice"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/web/api"
	"halftwist/internal/textfile"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

const (
	// quickReviewNodes is for a report on many games.
	quickReviewNodes = 20_000
	maxDigestsBytes  = 64 << 20
)

// openCoach adds the routes of the Report and Practise pages. They keep nothing: the
// browser holds the digests of its games, and its cards.
func (s *Server) openCoach(Config) error {
	s.route("POST /api/report/file", s.identifyGames)
	s.routeStream("POST /api/report/game", s.digestGame)
	s.route("POST /api/report", s.reportHabits)
	s.routeStream("POST /api/report/puzzles", s.makePuzzles)
	s.route("GET /api/practice/starters", dealStarters)
	s.route("POST /api/practice/file", s.readCards)
	s.route("POST /api/practice/pose", posePuzzle)
	s.route("POST /api/practice/try", s.judgeTry)
	return nil
}

// identifyGames splits a file, and names each game as its digest will.
func (s *Server) identifyGames(r *http.Request) (any, error) {
	type identified struct {
		ID    string   `json:"id,omitempty"`
		PGN   api.Text `json:"pgn,omitempty"`
		Fault string   `json:"fault,omitempty"`
	}
	return s.readUpload(r, func(sources []pgn.Source) (any, error) {
		games := []identified{}
		for _, source := range sources {
			if err := r.Context().Err(); err != nil {
				return nil, err
			}
			if g, err := source.Read("", variants.SetUp); err != nil {
				games = append(games, identified{Fault: err.Error()})
			} else if len(g.Moves) > 0 {
				games = append(games, identified{ID: habits.IDOf(g), PGN: api.Text(source.Text)})
			}
		}
		return map[string]any{"games": games}, nil
	})
}

func (s *Server) digestGame(r *http.Request) (stream, error) {
	study, err := s.readStudy(r, new(studyRequest))
	if err != nil {
		return nil, err
	}
	g := study.Game
	positions := review.Positions(g)
	if positions > maxPlies+1 {
		return nil, api.TooManyPlies(maxPlies)
	}
	limits := search.Limits{Nodes: reviewNodes}
	if r.URL.Query().Has("quick") {
		limits.Nodes = quickReviewNodes
	}
	return func(ctx context.Context, send func(any)) error {
		var searched atomic.Int64
		report, err := review.Reviewer{Limits: limits, Borrow: s.engines.Queue, Engines: 1}.Review(ctx, g, func() {
			send(map[string]float64{"progress": float64(searched.Add(1)) / float64(positions)})
		})
		if err != nil {
			return err
		}
		digest, err := habits.DigestOf(g, report)
		if err == nil {
			send(map[string]any{"progress": 1, "digest": digest})
		}
		return err
	}, nil
}

func (s *Server) reportHabits(r *http.Request) (any, error) {
	if r.ContentLength < 0 || r.ContentLength > maxRequestBytes {
		if err := s.beginUpload(); err != nil {
			return nil, err
		}
		defer s.uploads.Release(1)
	}
	var request struct {
		Player string          `json:"player"`
		Games  []habits.Digest `json:"games"`
	}
	if err := readLargeJSON(r, &request, maxDigestsBytes); err != nil {
		return nil, err
	}
	collector, slipped := habits.NewCollector(request.Player), []string{}
	for _, digest := range request.Games {
		if err := digest.Check(); err != nil {
			return nil, badRequest(err)
		}
		if collector.Add(digest); len(digest.Slips(request.Player)) > 0 {
			slipped = append(slipped, digest.ID)
		}
	}
	report, err := collector.Report()
	if err != nil {
		return nil, api.Refuse(http.StatusNotFound, "%s", textfile.Escape(err.Error()))
	}
	return map[string]any{"report": report, "slipped": slipped}, nil
}

func (s *Server) makePuzzles(r *http.Request) (stream, error) {
	var request struct {
		Player string        `json:"player"`
		Game   habits.Digest `json:"game"`
	}
	if err := readLargeJSON(r, &request, maxPGNBytes); err != nil {
		return nil, err
	}
	slips := request.Game.Slips(request.Player)
	if len(slips) > maxPlies {
		return nil, api.TooManyPlies(maxPlies)
	}
	return func(ctx context.Context, send func(any)) error {
		puzzles := []practice.Puzzle{}
		// The engine goes back after each, so that the games in play do not wait.
		for _, slip := range slips {
			if err := s.engines.Queue(ctx, func(engine *game.Engine) error {
				made, err := practice.Make(ctx, engine, []habits.Slip{slip}, search.Limits{Nodes: reviewNodes})
				puzzles = append(puzzles, made...)
				return err
			}); err != nil {
				return err
			}
		}
		send(map[string]any{"cards": practice.Deal(puzzles)})
		return nil
	}, nil
}
