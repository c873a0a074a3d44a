package web

import (
	"bytes"
	"net/http"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position/pgn"
	"halftwist/variants"
)

const (
	maxPGNBytes = 16 << 20
	maxPGNGames = 10_000
	// maxProblems faulty games of one file are named; the rest are only counted.
	maxProblems = 10
)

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
