package eval

import "halftwist/position"

// Verdict is what endgame tables prove for the side to move, with the
// no-progress rule applied to the position's own clock.
type Verdict struct {
	// Share is the result of best play.
	Share position.Share
	// Exact is whether Plies is known. A proven win without it scores below
	// every mate.
	Exact bool
	// Edge is +1 if only the no-progress rule keeps the mover from a better
	// result (a cursed win), -1 if only that rule saves it (a blessed loss),
	// and otherwise 0.
	Edge int8
	// Plies is the distance to the mate or stalemate that ends best play.
	Plies int
}

// Other returns the verdict one ply earlier, for the side that just moved.
func (v Verdict) Other() Verdict {
	v.Share, v.Edge = v.Share.Other(), -v.Edge
	if v.Exact {
		v.Plies++
	}
	return v
}

// RankedMove is a legal move at the root, and what the tables make of it.
type RankedMove struct {
	Move position.Move
	// Rank orders the moves, highest first. A search that always plays a move
	// of the highest rank keeps the result and, when winning, gets there.
	// Among moves of equal rank it is free to choose.
	Rank int
	// Verdict is for the side that plays the move, counted from the root.
	Verdict Verdict
	// Unguided says that the tables know the result but not the way there.
	// Such ranks only keep the result, and the search should go on probing.
	Unguided bool
	// Unsure says that the no-progress rule may yet spoil an Unguided verdict.
	Unsure bool
	// DTZ, unless 0, counts the plies from the root to the next capture, pawn move
	// or mate of best play. It is negative for the losing side.
	DTZ int
}

// Prober reads endgame tables. It is safe for concurrent use, each goroutine
// with its own position. A prober may make moves on the position, but leaves
// it as it was.
type Prober interface {
	// MaxPieces bounds State.Pieces of the positions covered. The search checks it
	// before it calls Probe.
	MaxPieces() int
	// Probe judges a position in the tree, and allocates nothing once the
	// tables it needs are open. It reports false if no table applies, or if the
	// clock leaves the result in doubt: Syzygy tables answer only at clock 0.
	// Repetitions are the caller's business.
	Probe(pos position.Position) (Verdict, bool)
	// RankMoves fills in Rank and Verdict for each given move, taking the clock
	// and the game's repetitions into account. It neither drops nor reorders
	// moves, so MultiPV can show them all. If it reports false the tables do
	// not cover the position, and every Rank and Verdict is zero.
	//
	// After it succeeds the search should not Probe the tree unless the
	// moves are Unguided or Exact: equal scores everywhere would leave it
	// nothing to choose by.
	RankMoves(pos position.Position, moves []RankedMove) bool
}

// CostlyProber is a Prober whose largest tables are too slow to read at every node.
type CostlyProber interface {
	Prober
	// MinDepth is the least depth, in plies, at which a search should Probe a
	// position of MaxPieces pieces.
	MinDepth() int
}
