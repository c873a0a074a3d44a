package suite

import (
	"context"

	"halftwist/internal/prove"
	"halftwist/position"
)

// keyNodes bounds the search for a second key: enough for mates in 5 in chess.
const keyNodes = 50e6

// Keys is what the prover made of a mate's first move.
type Keys struct {
	// Moves holds, in SAN, up to two moves that mate within the case's length.
	Moves []string
	// Decided is whether there are two, or are proved to be no more.
	Decided bool
}

func findKeys(ctx context.Context, c *Case) *Keys {
	prover := prove.New(c.Position, prove.Task{Within: c.Mate, Keys: 2})
	proof := prover.Run(func(nodes uint64) bool {
		return max(float64(nodes), prover.Forecast(c.Mate)) > keyNodes || ctx.Err() != nil
	})
	keys := &Keys{Decided: proof.Done}
	for _, line := range proof.Keys {
		keys.Moves = append(keys.Moves, position.FormatSAN(c.Position, line[0]))
	}
	return keys
}
