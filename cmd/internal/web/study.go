package web

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/habits"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/web/api"
	"halftwist/internal/textfile"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

const (
	reviewNodes = 100_000
	// reviewTime cuts a position short for an outside engine, whose nodes may be slow.
	reviewTime = 2 * time.Second
	// maxStudyBytes has room for a game's text, and for its notes again as nodes.
	maxStudyBytes = 3 * maxPGNBytes
)

// The routes of the Analyse page. The page holds the file, and sends a game when
// it needs one read, written or reviewed.
func (s *Server) routeStudy() {
	s.route("POST /api/study/file", s.listGames)
	s.route("POST /api/study/start", startStudy)
	s.route("POST /api/study/tree", func(r *http.Request) (any, error) {
		study, err := s.readStudy(r, new(studyRequest))
		if err != nil {
			return nil, err
		}
		return study.Describe(maxPlies)
	})
	s.route("POST /api/study/pgn", s.writeStudy)
	s.routeStream("POST /api/study/review", s.reviewStudy)
	s.routeStream("POST /api/study/analysis", s.deepen)
}

type listedGame struct {
	PGN   api.Text `json:"pgn"`
	Title api.Text `json:"title,omitempty"`
	// Fault says why the game cannot be shown.
	Fault api.Text `json:"fault,omitempty"`
}

func (s *Server) listGames(r *http.Request) (any, error) {
	body := bufio.NewReaderSize(r.Body, 64<<10)
	head, _ := body.Peek(body.Size()) // a fault is met again by the reading below
	style := textfile.StyleOf(head)
	r.Body = io.NopCloser(body)
	return s.readUpload(r, func(sources []pgn.Source) (any, error) {
		games := make([]listedGame, len(sources))
		for i, source := range sources {
			if err := r.Context().Err(); err != nil {
				return nil, err
			}
			games[i].PGN = api.Text(source.Text)
			if study, err := api.ReadStudy(source); err != nil {
				games[i].Fault = api.Text(err.Error())
			} else {
				games[i].Title = study.Title()
			}
		}
		return map[string]any{"games": games, "mark": style.Mark, "lineEnd": style.LineEnd}, nil
	})
}

// startStudy writes a game with no moves. A FEN that does not fit the variant
// asked for may fit another.
func startStudy(r *http.Request) (any, error) {
	var request struct {
		Variant string `json:"variant"`
		FEN     string `json:"fen"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	fen := strings.Trim(request.FEN, "; \t\r\n")
	g, err := game.New(game.Setup{Variant: request.Variant, FEN: fen})
	for _, name := range variants.Names() {
		if err == nil || fen == "" {
			break
		}
		if other, misfit := game.New(game.Setup{Variant: name, FEN: fen}); misfit == nil {
			g, err = other, nil
		}
	}
	if err != nil {
		return nil, badRequest(err)
	}
	study := api.Study{Game: &pgn.Game{Start: g.Position(), Tags: []pgn.Tag{{Name: "Event", Value: "Analysis"}}}}
	text, err := study.Write()
	return map[string]any{"games": []listedGame{{PGN: text, Title: study.Title()}}}, err
}

type studyRequest struct {
	PGN      api.Text   `json:"pgn"`
	Encoding string     `json:"encoding"`
	Nodes    []api.Node `json:"nodes"`
	// Engine is the one to review with.
	Engine string `json:"engine"`
}

// readStudy reads a request, and the game that it is about.
func (s *Server) readStudy(r *http.Request, request *studyRequest) (*api.Study, error) {
	if r.ContentLength < 0 || r.ContentLength > maxRequestBytes {
		if err := s.beginUpload(); err != nil {
			return nil, err
		}
		defer s.uploads.Release(1)
	}
	if err := readLargeJSON(r, request, maxStudyBytes); err != nil {
		return nil, err
	}
	return request.study()
}

// study reads the game's text, and puts any nodes in place of its moves.
func (request *studyRequest) study() (*api.Study, error) {
	if err := api.Encode(request.Nodes, request.PGN, request.Encoding); err != nil {
		return nil, err
	}
	study, err := api.ReadStudy(pgn.Source{Text: string(request.PGN), Line: 1})
	switch {
	case err != nil:
		return nil, badRequest(err)
	case len(request.Nodes) > maxPlies+1:
		return nil, api.TooManyPlies(maxPlies)
	case request.Nodes == nil:
		return study, nil
	}
	return study, study.Revise(request.Nodes)
}

func (s *Server) writeStudy(r *http.Request) (any, error) {
	var request studyRequest
	study, err := s.readStudy(r, &request)
	if err != nil {
		return nil, err
	}
	text, err := study.Write()
	if err == nil && request.Nodes != nil {
		// A game whose edits were all undone keeps its text to the letter.
		request.Nodes = nil
		if study, err = request.study(); err != nil {
			return nil, err
		}
		if unedited, err := study.Write(); err == nil && unedited == text {
			text = request.PGN
		}
	}
	return map[string]api.Text{"pgn": text}, err
}

func (s *Server) reviewStudy(r *http.Request) (stream, error) {
	var request studyRequest
	study, err := s.readStudy(r, &request)
	if err != nil {
		return nil, err
	}
	positions := review.Positions(study.Game)
	if positions > maxPlies+1 {
		return nil, api.TooManyPlies(maxPlies)
	}
	pool, err := s.engines.Named(request.Engine, study.Start.Rules())
	if err != nil {
		return nil, err
	}
	// One engine at a time, and for a few positions only, leaves room for the games in play.
	reviewer := review.Reviewer{Limits: search.Limits{Nodes: reviewNodes}, Borrow: pool.Queue, Engines: 1}
	if pool.IsOutside() {
		reviewer.Limits.MoveTime = reviewTime
	}
	return func(ctx context.Context, send func(any)) error {
		var searched atomic.Int64
		tags := slices.Clone(study.Tags)
		report, err := reviewer.Review(ctx, study.Game, func() {
			send(map[string]float64{"progress": float64(searched.Add(1)) / float64(positions)})
		})
		if err == nil {
			err = study.KeepTags(tags)
		}
		if err != nil {
			return err
		}
		tree, err := study.Describe(maxPlies)
		if err != nil {
			return err
		}
		digest, err := habits.DigestOf(study.Game, report)
		if err == nil {
			send(map[string]any{"progress": 1, "tree": tree, "report": report, "digest": digest})
		}
		return err
	}, nil
}
