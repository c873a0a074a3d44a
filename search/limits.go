package search

import (
	"time"

	"halftwist/position"
)

// Limits says what to search and when to stop. The first limit reached ends the
// search; with none it runs until its context ends or it reaches MaxDepth.
type Limits struct {
	// Clock is the mover's clock, or nil.
	Clock *Clock
	// MoveTime, unless 0, is the time within which to answer.
	MoveTime time.Duration
	// MoveOverhead is what each move loses on its way to the clock's keeper.
	MoveOverhead time.Duration
	// Start is when the time began to run. The zero value means now.
	Start time.Time
	// Depth, if positive, is the last iteration.
	Depth int
	// Mate, if positive, ends the search at a mate within so many moves, or at the
	// proof that there is none. Result.MatesSettled says how much is proved.
	Mate int
	// Nodes, unless 0, ends the search at once, though not in its first iteration.
	Nodes uint64
	// SoftNodes, unless 0, ends the search after the iteration that passes it.
	SoftNodes uint64
	// Infinite ignores time, and holds the result back until the context ends.
	Infinite bool
	// PonderHit, unless nil, has the effect of Infinite until it is closed.
	PonderHit <-chan struct{}
	// Moves restricts the root to those of them that are legal, if any are.
	Moves []position.Move
	// MultiPV is how many of the best moves get a line of their own.
	MultiPV int
	// Contempt is the centipawns that the mover would give to avoid a draw.
	Contempt int
}

// Clock is one side's time.
type Clock struct {
	// Remaining may be zero or negative, which asks for a move at once.
	Remaining time.Duration
	// Increment arrives after each move.
	Increment time.Duration
	// MovesToGo, if positive, counts the moves until more time is added.
	MovesToGo int
}
