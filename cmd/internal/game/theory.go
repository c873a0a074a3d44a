package game

import (
	"slices"

	"halftwist/cmd/internal/theory"
	"halftwist/position"
)

// Opening returns what theory says of the moves played.
func (g *Game) Opening() theory.Opening {
	moves := make([]position.Move, len(g.history))
	for i, ply := range g.history {
		moves[i] = ply.Move
	}
	return theory.Of(g.record.Start(), moves)
}

// NamedPGN is PGN with the opening's tags, where the game lacks them.
func (g *Game) NamedPGN() string {
	named := *g // the game itself must not keep a name that a take-back could outdate
	named.source.Tags = slices.Clone(g.source.Tags)
	g.Opening().Tag(&named.source)
	return named.PGN()
}
