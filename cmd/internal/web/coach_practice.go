package web

import (
	"bytes"
	"net/http"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/practice"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
)

func dealStarters(r *http.Request) (any, error) {
	puzzles, err := practice.Starters(r.URL.Query().Get("variant"))
	if err != nil {
		return nil, badRequest(err)
	}
	return map[string]any{"cards": practice.Deal(puzzles)}, nil
}

func (s *Server) readCards(r *http.Request) (any, error) {
	if err := s.beginUpload(); err != nil {
		return nil, err
	}
	defer s.uploads.Release(1)
	body, err := readBody(r, practice.MostBytes)
	if err != nil {
		return nil, err
	}
	cards, err := practice.Read(bytes.NewReader(body), "")
	if err != nil {
		return nil, badRequest(err)
	}
	return map[string]any{"cards": cards}, nil
}

// attempt is a request about one card.
type attempt struct {
	Card practice.Card `json:"card"`
	Move string        `json:"move"`
}

func (a *attempt) read(r *http.Request) (*game.Game, error) {
	if err := readJSON(r, a); err != nil {
		return nil, err
	}
	g, err := a.Card.Game()
	if err != nil {
		return nil, badRequest(err)
	}
	return g, nil
}

// verdict is a practice.Verdict with the positions of its line.
type verdict struct {
	Grade practice.Grade `json:"grade"`
	Text  string         `json:"text"`
	Plies []api.Ply      `json:"plies"`
}

func verdictOf(pos position.Position, v practice.Verdict) verdict {
	shown, pos := verdict{Grade: v.Grade, Text: v.Text}, pos.Clone()
	for _, m := range v.Line {
		ply := api.MoveOf(pos.Rules(), game.PlyOf(pos, m))
		position.Play(pos, m)
		shown.Plies = append(shown.Plies, ply.Reaching(pos))
	}
	return shown
}

// posePuzzle gives all that a page needs to ask a puzzle, but for judging a try.
func posePuzzle(r *http.Request) (any, error) {
	var a attempt
	g, err := a.read(r)
	if err != nil {
		return nil, err
	}
	pos, now := g.Position(), time.Now()
	return map[string]any{
		"line": api.LineOf(g, 0), "hints": a.Card.Hints(pos), "answer": verdictOf(pos, a.Card.Reveal(pos)),
		"ifSolved": a.Card.After(true, now), "ifMissed": a.Card.After(false, now),
	}, nil
}

func (s *Server) judgeTry(r *http.Request) (any, error) {
	var a attempt
	g, err := a.read(r)
	if err != nil {
		return nil, err
	}
	pos := g.Position()
	try, err := g.Play(a.Move)
	if err != nil {
		return nil, api.Refuse(http.StatusUnprocessableEntity, "cannot play %.24s: %v", a.Move, err)
	}
	judged, known := a.Card.Accept(pos, try.Move)
	if !known {
		err = s.engines.Try(r.Context(), func(engine *game.Engine) (err error) {
			judged, err = a.Card.Judge(r.Context(), engine, pos, try.Move)
			return err
		})
	}
	return verdictOf(pos, judged), err
}
