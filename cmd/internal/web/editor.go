package web

import (
	"net/http"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
)

func (s *Server) openEditor(Config) error {
	s.route("POST /api/position", judgePosition)
	return nil
}

// judgePosition describes a position that someone has set up.
func judgePosition(r *http.Request) (any, error) {
	var request struct {
		Variant string `json:"variant"`
		FEN     string `json:"fen"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	g, err := game.New(game.Setup{Variant: request.Variant, FEN: request.FEN})
	if err != nil {
		return nil, badRequest(err)
	}
	return struct {
		api.Line
		// Doubts say why no game could have reached the position.
		Doubts []string `json:"doubts,omitempty"`
	}{api.LineOf(g, 0), game.Doubts(g.Board())}, nil
}
