package suite

import (
	"context"
	"fmt"

	"halftwist/internal/prove"
	"halftwist/position"
)

// claimNodes bounds the proofs of one claim to a fraction of a second.
const claimNodes = 2e6

// claim is an engine's last word that there is a mate, with the line that it gave.
type claim struct {
	// moves is negative if the mover is the one mated.
	moves int
	// line holds legal moves, and starts with the one played.
	line  []position.Move
	spent uint64
}

// check says why a claim is false, or else whether it is borne out: by a proof, or
// where that is too long, by a line that ends in mate or in a position proved lost.
//
// The engine vouches for the winner's moves in its line, so the mate must come in
// time from each position there. Those nearest the end are the cheapest to prove.
func (c *claim) check(ctx context.Context, start position.Position) (fault string, borneOut bool) {
	plies := 2*c.moves - 1
	if c.moves < 0 {
		plies = -2 * c.moves
	}
	pos, line := start.Clone(), c.line[:min(len(c.line), plies)]
	// A true claim stands, whatever its line.
	task := prove.Task{Within: abs(c.moves), Defend: c.moves < 0, Keys: 1}
	if c.moves > 0 {
		task.Moves = line[:1]
	}
	if mates, decided := c.prove(ctx, pos, task, claimNodes/2); mates {
		return "", true
	} else if decided && c.moves > 0 {
		return fmt.Sprintf("%s does not mate in %d", position.FormatSAN(start, line[0]), c.moves), false
	} else if decided {
		return fmt.Sprintf("the mover is not mated in %d", -c.moves), false
	}

	played := 0
	for ; played < len(line) && (played == 0 || pos.HasMoves()); played++ {
		position.Play(pos, line[played])
	}
	for ; played > 0; played-- {
		left := plies - played
		mates, decided := position.Judge(pos).Reason == position.Checkmate && left%2 == 0, true
		if left > 0 && pos.HasMoves() {
			mates, decided = c.prove(ctx, pos, prove.Task{Within: (left + 1) / 2, Defend: left%2 == 0, Keys: 1}, claimNodes)
		}
		if !decided {
			break
		}
		if !mates {
			return fmt.Sprintf("there is no mate in %d along the engine's own line", abs(c.moves)), false
		}
		borneOut = true
		pos.Unmake(line[played-1])
	}
	return "", borneOut
}

// prove gives up once all of the claim's proofs look to take more than so many nodes.
func (c *claim) prove(ctx context.Context, pos position.Position, task prove.Task, most float64) (mates, decided bool) {
	const enoughToForecast = 50_000
	if task.Within > prove.MaxMoves {
		return false, false
	}
	prover := prove.New(pos, task)
	proof := prover.Run(func(nodes uint64) bool {
		cost := float64(nodes)
		if nodes > enoughToForecast {
			cost = max(cost, prover.Forecast(task.Within))
		}
		return float64(c.spent)+cost > most || ctx.Err() != nil
	})
	c.spent += proof.Nodes
	return proof.Mate != 0, proof.Done
}
