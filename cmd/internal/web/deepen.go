package web

import (
	"cmp"
	"context"
	"net/http"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/api"
	"halftwist/position"
	"halftwist/search"
)

const (
	maxLines = 5
	// settlingNodes is the thought, for each line, below which a score is provisional.
	settlingNodes = 1_000_000
)

// opinion is one message of an analysis that deepens.
type opinion struct {
	// Lines are the best first. A finished game has one, with its result and no moves.
	Lines       []analysis `json:"lines"`
	Provisional bool       `json:"provisional"`
}

func (s *Server) deepen(r *http.Request) (stream, error) {
	var request struct {
		moves
		Lines  int    `json:"lines"`
		Nodes  uint64 `json:"nodes"`
		Engine string `json:"engine"`
	}
	g, err := request.readGame(r, &request)
	if err != nil {
		return nil, err
	}
	if request.Lines < 0 || request.Lines > maxLines {
		return nil, api.Refuse(http.StatusBadRequest, "lines must be from 1 to %d", maxLines)
	}
	pool, err := s.engines.Named(request.Engine, g.Rules())
	if err != nil {
		return nil, err
	}
	g.PlayOn()
	return func(ctx context.Context, send func(any)) error {
		if outcome := g.Outcome(); outcome.Over() {
			send(opinion{Lines: []analysis{{Score: outcome.Result(), Expected: outcome.White.Points(), Line: []api.Ply{}}}})
			return nil
		}
		a := deepening{pos: g.Position(), lines: cmp.Or(request.Lines, 1), limit: request.Nodes, send: send}
		if err := pool.Endless(ctx, a.think); err != nil {
			return err
		}
		send(opinion{Lines: a.found})
		return nil
	}, nil
}

// deepening is an analysis that lasts over several turns at an engine.
type deepening struct {
	pos   position.Position
	lines int
	// spent counts the nodes of earlier turns, and limit, unless 0, is the most for all.
	spent, limit uint64
	found        []analysis
	send         func(any)
}

func (a *deepening) think(turn context.Context, engine *game.Engine) error {
	limits := search.Limits{MultiPV: a.lines}
	if a.limit > 0 {
		limits.Nodes = max(a.limit-min(a.spent, a.limit), 1)
	}
	return engine.Use(a.pos.Rules(), func(s game.Searcher) error {
		result := s.Search(turn, a.pos, limits, a.report)
		a.spent += result.Nodes
		return result.Err
	})
}

func (a *deepening) report(r search.Report) {
	// A new turn climbs through the depths that have been shown already.
	if len(r.Lines) == 0 || a.found != nil && (r.Depth < a.found[0].Depth || len(r.Lines) < len(a.found)) {
		return
	}
	a.found = nil
	for _, line := range r.Lines {
		a.found = append(a.found, analysisOf(a.pos.Rules(), game.AnalysisOf(a.pos, line)))
	}
	a.send(opinion{a.found, a.spent+r.Nodes < settlingNodes*uint64(a.lines) && !r.Lines[0].Score.Decisive()})
}
