package mobiustune

import (
	"cmp"
	"slices"

	"halftwist/search"
	"halftwist/variants/mobius"
	"halftwist/variants/mobius/network"
)

// sample is a quiet position, and two estimates of the mover's share of the point.
type sample struct {
	mobius.Description
	// target blends the later scores, and result is how the game came out.
	target, result float32
}

// appendSamples adds a game's quiet positions. Each target is the position's own
// score, moved toward the next ply's target by the share lambda.
func appendSamples(samples []sample, game *Game, lambda float64) []sample {
	board := game.start()
	result := game.playOut(board)
	target := result
	for _, ply := range slices.Backward(game.Plies) {
		board.Unmake(ply.Move)
		result, target = 1-result, (1-lambda)*search.Score(ply.Score).Expected()+lambda*(1-target)
		if board.State().InCheck || ply.Move.IsNoisy() {
			continue
		}
		description := board.Describe()
		for side, inputs := range description.Inputs {
			description.Inputs[side] = merged(inputs)
		}
		samples = append(samples, sample{description, float32(target), float32(result)})
	}
	return samples
}

// merged lists each term once, which makes fitting faster.
func merged(inputs []network.Input) []network.Input {
	slices.SortFunc(inputs, func(a, b network.Input) int { return cmp.Compare(a.Term, b.Term) })
	unique := inputs[:1]
	for _, in := range inputs[1:] {
		if last := &unique[len(unique)-1]; last.Term == in.Term {
			last.Amount += in.Amount
		} else {
			unique = append(unique, in)
		}
	}
	return unique
}
