package web

import (
	"cmp"
	"net/http"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/theory"
	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/rooms"
	"halftwist/position"
)

const maxPlies = rooms.MaxEvents

// The routes here keep nothing: each request brings the game that it is about.
func (s *Server) routeAnalysis() {
	s.route("POST /api/line", s.referee)
	s.route("POST /api/analysis", s.analyse)
	s.route("POST /api/pgn/read", s.readPGN)
	s.route("POST /api/pgn/write", writePGN)
}

// moves names a game.
type moves struct {
	Variant string   `json:"variant"`
	FEN     string   `json:"fen"`
	Moves   []string `json:"moves"`
}

// readGame reads a request that embeds m, and plays m through.
func (m *moves) readGame(r *http.Request, request any) (*game.Game, error) {
	if err := readJSON(r, request); err != nil {
		return nil, err
	}
	if len(m.Moves) > maxPlies {
		return nil, api.TooManyPlies(maxPlies)
	}
	g, err := game.New(game.Setup{Variant: m.Variant, FEN: m.FEN})
	if err != nil {
		return nil, badRequest(err)
	}
	for _, text := range m.Moves {
		if err := g.Recall(text); err != nil {
			return nil, api.Refuse(http.StatusUnprocessableEntity, "cannot play %.24s: %v", text, err)
		}
	}
	return g, nil
}

// bookMove is a move of the opening book, scored from White's side.
type bookMove struct {
	Score    string  `json:"score"`
	Expected float64 `json:"expected"`
	Games    int     `json:"games"`
	// Line starts with the move.
	Line []api.Ply `json:"line"`
}

func (s *Server) referee(r *http.Request) (any, error) {
	var request struct {
		moves
		Keep int `json:"keep"`
		// PlayOn is whether a draw that needs a claim leaves the game open.
		PlayOn bool `json:"playOn"`
	}
	g, err := request.readGame(r, &request)
	if err != nil {
		return nil, err
	}
	if request.PlayOn {
		g.PlayOn()
	}
	reply := struct {
		api.Line
		Book    []bookMove `json:"book,omitempty"`
		Opening string     `json:"opening,omitempty"`
	}{Line: api.LineOf(g, request.Keep), Opening: openingOf(g).String()}
	if g.Outcome().Over() {
		return reply, nil
	}
	known, err := s.library.BookMoves(g.Position())
	for _, move := range known {
		a := analysisOf(g.Rules(), move.Analysis)
		reply.Book = append(reply.Book, bookMove{a.Score, a.Expected, move.Games, a.Line})
	}
	return reply, err
}

func openingOf(g *game.Game) theory.Opening {
	var played []position.Move
	for _, ply := range g.History() {
		played = append(played, ply.Move)
	}
	return theory.Of(g.PositionAt(0), played)
}

type analysis struct {
	Depth int    `json:"depth"`
	Score string `json:"score"`
	// DTZ is the tables' count of plies to the next capture, pawn move or mate.
	DTZ int `json:"dtz,omitempty"`
	// Expected is White's share of the point.
	Expected float64   `json:"expected"`
	Line     []api.Ply `json:"line"`
}

func (s *Server) analyse(r *http.Request) (any, error) {
	var request struct {
		moves
		Effort int    `json:"effort"`
		Engine string `json:"engine"`
	}
	g, err := request.readGame(r, &request)
	if err != nil {
		return nil, err
	}
	nodes, ok := map[int]uint64{1: 20_000, 2: 200_000, 3: 2_000_000}[cmp.Or(request.Effort, 1)]
	if !ok {
		return nil, api.Refuse(http.StatusBadRequest, "effort must be 1, 2 or 3")
	}
	pool, err := s.engines.Named(request.Engine, g.Rules())
	if err != nil {
		return nil, err
	}
	var found game.Analysis
	if err := pool.Try(r.Context(), func(engine *game.Engine) (err error) {
		found, err = engine.Analyse(r.Context(), g.Position(), nodes)
		return err
	}); err != nil {
		return nil, err
	}
	reply := analysisOf(g.Rules(), found)
	if outcome := g.Outcome(); outcome.Over() {
		reply.Score = outcome.Result()
	}
	return reply, nil
}

func analysisOf(rules *position.Rules, found game.Analysis) analysis {
	reply := analysis{Depth: found.Depth, Score: found.Score(), DTZ: found.DTZ, Expected: found.Expected, Line: []api.Ply{}}
	for _, move := range found.Line {
		reply.Line = append(reply.Line, api.MoveOf(rules, move))
	}
	return reply
}
