package eval

import "halftwist/position"

const (
	// Scale fixes the unit of every evaluation: a score s promises the mover
	// about 1/(1+exp(-s/Scale)) of the point. The search's margins assume it.
	Scale = 400
	// Limit bounds every evaluation, which keeps it clear of proven results.
	Limit = 15000
	// MaxLine is the longest line that an Evaluator must follow.
	MaxLine = 256
)

// Evaluator estimates positions for one thread.
type Evaluator interface {
	// Reset attaches the evaluator to a board, whose current position becomes
	// the root of all later lines.
	Reset(root position.Position)
	// Evaluate scores the attached board for the side to move. line holds the
	// Change of each ply made since Reset, null moves included; the evaluator
	// uses their Seen flags to redo only what is new. The search takes a score of
	// exactly zero for a known draw, and leaves it uncorrected.
	Evaluate(line []position.Change) int
}

// Specialist is an Evaluator that serves only some boards. The search asks before
// it calls Reset, and gives an error for any other.
type Specialist interface {
	Evaluator
	// Knows reports whether Reset can take the position.
	Knows(pos position.Position) bool
}

// MateEvaluator is an Evaluator for finding mates, not for playing. It rates how near one
// side looks to mating, whatever that has cost it, and always well above a draw.
type MateEvaluator interface {
	Specialist
	// Promise rates a side's chances of a mate before any search, in the unit of
	// Scale. It is above 0 only if the other side is unusually hemmed in.
	Promise(pos position.Position, attacker position.Color) int
	// Attack names the side that is to mate. It is called before Reset.
	Attack(attacker position.Color)
}
