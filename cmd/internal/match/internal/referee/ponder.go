package referee

import (
	"slices"

	"halftwist/position"
)

// ponder has the side that just moved think about the reply that it expects,
// unless that would end the game.
func (b *board) ponder(side position.Color, expected string) error {
	_, able := b.engines[side].Option("Ponder")
	if b.Ending != "" || !b.players[side].Ponder || !able || isNoMove(expected) {
		return nil
	}
	m, err := b.pos.ParseMove(expected)
	if err != nil {
		b.warn(side, "Illegal ponder move", "its ponder move %+.20q is illegal", expected)
		return nil //nolint:nilerr // the game goes on without pondering
	}
	request := b.nextRequest(side)
	request.Moves = append(slices.Clone(request.Moves), b.pos.FormatMove(m))
	position.Play(b.pos, m)
	over := position.Judge(b.pos).Over()
	b.pos.Unmake(m)
	if over {
		return nil
	}
	return b.breakDown(side, b.engines[side].Ponder(request))
}

// stopPondering follows the end of a game. An engine that fails here has kept its
// result, and its fault is found when it is next prepared.
func (b *board) stopPondering() {
	for _, engine := range b.engines {
		if engine != nil {
			_ = engine.StopPondering()
		}
	}
}
