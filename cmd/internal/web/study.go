package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/web/api"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

const reviewNodes = 100_000

// The routes of the Analyse page. The page holds the file, and sends a game when
// it needs one read, written or reviewed.
func (s *Server) routeStudy() {
	s.route("POST /api/study/file", s.listGames)
	s.route("POST /api/study/start", startStudy)
	s.route("POST /api/study/tree", func(r *http.Request) (any, error) {
		g, text, err := s.readStudy(r)
		if err != nil {
			return nil, err
		}
		return api.TreeOf(g, text, maxPlies)
	})
	s.route("POST /api/study/pgn", func(r *http.Request) (any, error) {
		g, _, err := s.readStudy(r)
		if err != nil {
			return nil, err
		}
		text, err := writeStudy(g)
		return map[string]string{"pgn": text}, err
	})
	s.routeStream("POST /api/study/review", s.reviewStudy)
	s.routeStream("POST /api/study/analysis", s.deepen)
}

type listedGame struct {
	PGN   string `json:"pgn"`
	Title string `json:"title,omitempty"`
	// Fault says why the game cannot be shown.
	Fault string `json:"fault,omitempty"`
}

func (s *Server) listGames(r *http.Request) (any, error) {
	return s.readUpload(r, func(sources []pgn.Source) (any, error) {
		games := make([]listedGame, len(sources))
		for i, source := range sources {
			if err := r.Context().Err(); err != nil {
				return nil, err
			}
			games[i].PGN = source.Text
			if g, err := source.Read("", variants.SetUp); err != nil {
				games[i].Fault = err.Error()
			} else {
				games[i].Title = title(g)
			}
		}
		return map[string]any{"games": games}, nil
	})
}

// title names a game by its players, its result, and its chapter or its event.
func title(g *pgn.Game) string {
	known := func(tag string) string { return strings.Trim(g.Tag(tag), " ?-.") }
	var parts []string
	if known("White") != "" || known("Black") != "" {
		parts = append(parts, cmp.Or(known("White"), "?")+" – "+cmp.Or(known("Black"), "?"))
	}
	if cmp.Or(g.Result, "*") != "*" {
		parts = append(parts, g.Result)
	}
	if event := cmp.Or(known("ChapterName"), known("Event")); event != "" {
		parts = append(parts, event)
	}
	if round := known("Round"); round != "" {
		parts = append(parts, "round "+round)
	}
	return cmp.Or(strings.Join(parts, " · "), "Untitled")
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
	start, err := variants.SetUp(request.Variant, fen)
	for _, name := range variants.Names() {
		if err == nil || fen == "" {
			break
		}
		if other, misfit := variants.SetUp(name, fen); misfit == nil {
			start, err = other, nil
		}
	}
	if err != nil {
		return nil, badRequest(err)
	}
	g := &pgn.Game{Start: start, Tags: []pgn.Tag{{Name: "Event", Value: "Analysis"}}}
	text, err := writeStudy(g)
	return map[string]any{"games": []listedGame{{PGN: text, Title: title(g)}}}, err
}

// readStudy reads a game's text, and puts any nodes in place of its moves.
func (s *Server) readStudy(r *http.Request) (g *pgn.Game, text string, err error) {
	if r.ContentLength < 0 || r.ContentLength > maxRequestBytes {
		if err := s.beginUpload(); err != nil {
			return nil, "", err
		}
		defer s.uploads.Release(1)
	}
	var request struct {
		PGN   string     `json:"pgn"`
		Nodes []api.Node `json:"nodes"`
	}
	if err := readLargeJSON(r, &request, 2*maxPGNBytes); err != nil {
		return nil, "", err
	}
	if g, err = pgn.NewReader(strings.NewReader(request.PGN), "", variants.SetUp).Read(); errors.Is(err, io.EOF) {
		err = errNoGame
	}
	switch {
	case err != nil:
		return nil, "", badRequest(err)
	case len(request.Nodes) > maxPlies+1:
		return nil, "", api.TooManyPlies(maxPlies)
	case request.Nodes == nil:
		return g, request.PGN, nil
	}
	root, err := api.Grow(g.Start, request.Nodes)
	if err != nil {
		return nil, "", api.Refuse(http.StatusUnprocessableEntity, "%v", err)
	}
	game.Revise(g, root)
	return g, request.PGN, nil
}

func writeStudy(g *pgn.Game) (string, error) {
	var text strings.Builder
	if err := (pgn.Format{AsRead: true}).Write(&text, g); err != nil {
		return "", badRequest(err)
	}
	return text.String(), nil
}

func (s *Server) reviewStudy(r *http.Request) (stream, error) {
	g, text, err := s.readStudy(r)
	if err != nil {
		return nil, err
	}
	if review.Positions(g) > maxPlies+1 {
		return nil, api.TooManyPlies(maxPlies)
	}
	return func(ctx context.Context, send func(any)) error {
		// One engine at a time, and for a few positions only, leaves room for the games in play.
		reviewer := review.Reviewer{Limits: search.Limits{Nodes: reviewNodes}, Borrow: s.engines.Queue, Engines: 1}
		var searched atomic.Int64
		report, err := reviewer.Review(ctx, g, func() {
			send(map[string]float64{"progress": float64(searched.Add(1)) / float64(review.Positions(g))})
		})
		if err != nil {
			return err
		}
		tree, err := api.TreeOf(g, text, maxPlies)
		if err == nil {
			send(map[string]any{"progress": 1, "tree": tree, "report": report})
		}
		return err
	}, nil
}
