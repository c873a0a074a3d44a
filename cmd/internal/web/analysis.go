package web

import (
	"bytes"
	"cmp"
	"net/http"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/theory"
	"halftwist/cmd/internal/web/api"
	"halftwist/cmd/internal/web/rooms"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

const (
	maxPGNBytes = 16 << 20
	maxPGNGames = 10_000
	// maxProblems faulty games of one file are named; the rest are only counted.
	maxProblems = 10
	maxPlies    = rooms.MaxEvents
)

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

type loadedGame struct {
	moves
	White  api.Text `json:"white"`
	Black  api.Text `json:"black"`
	Result string   `json:"result"`
	Ending string   `json:"ending"`
	// PGN has the game's tags and comments too.
	PGN api.Text `json:"pgn"`
}

type loadedFile struct {
	Games []loadedGame `json:"games"`
	// Skipped counts the faulty games, and Problems names the first few.
	Skipped  int      `json:"skipped"`
	Problems []string `json:"problems"`
}

// beginUpload takes one of s.uploads, for the caller to release.
func (s *Server) beginUpload() error {
	if !s.uploads.TryAcquire(1) {
		return api.Refuse(http.StatusServiceUnavailable, "the server is reading other files (limit %d at once): try again shortly", maxUploads)
	}
	return nil
}

// readUpload splits a PGN file into its games, and lends them to read.
func (s *Server) readUpload(r *http.Request, read func([]pgn.Source) (any, error)) (any, error) {
	if err := s.beginUpload(); err != nil {
		return nil, err
	}
	defer s.uploads.Release(1)
	body, err := readBody(r, maxPGNBytes)
	if err != nil {
		return nil, err
	}
	var sources []pgn.Source
	for source, err := range pgn.Split(bytes.NewReader(body), "", variants.SetUp) {
		if err != nil {
			return nil, badRequest(err)
		}
		if sources = append(sources, source); len(sources) > maxPGNGames {
			return nil, api.Refuse(http.StatusRequestEntityTooLarge, "a file may have at most %s games: split it", humanize.Comma(maxPGNGames))
		}
	}
	if len(sources) == 0 {
		return nil, badRequest(api.ErrNoGame)
	}
	return read(sources)
}

func (s *Server) readPGN(r *http.Request) (any, error) {
	return s.readUpload(r, func(sources []pgn.Source) (any, error) {
		file := loadedFile{Problems: []string{}}
		for _, source := range sources {
			if err := r.Context().Err(); err != nil {
				return nil, err
			}
			if g, err := game.Read(source); err == nil {
				file.Games = append(file.Games, loaded(g))
			} else if file.Skipped++; file.Skipped <= maxProblems {
				file.Problems = append(file.Problems, err.Error())
			}
		}
		if len(file.Games) == 0 {
			return nil, api.Refuse(http.StatusBadRequest, "%s", file.Problems[0])
		}
		return file, nil
	})
}

func loaded(g *game.Game) loadedGame {
	played := moves{Variant: g.Variant(), FEN: g.StartFEN(), Moves: []string{}}
	for _, move := range g.History() {
		played.Moves = append(played.Moves, move.UCI)
	}
	return loadedGame{played, api.Text(g.White), api.Text(g.Black), g.Outcome().Result(), g.Ending(), api.Text(g.PGN())}
}

func writePGN(r *http.Request) (any, error) {
	var request struct {
		moves
		White api.Text `json:"white"`
		Black api.Text `json:"black"`
	}
	g, err := request.readGame(r, &request)
	if err != nil {
		return nil, err
	}
	g.White, g.Black = string(request.White), string(request.Black)
	return map[string]api.Text{"pgn": api.Text(g.PGN())}, nil
}
