package search

import (
	"time"

	"halftwist/position"
)

// Result is the outcome of a search.
type Result struct {
	// Move is the best move, or NoMove if none is legal.
	Move position.Move
	// UCI and SAN are Move as text, such as "g1f3" and "Nf3", or empty.
	UCI, SAN string
	// Ponder is the expected reply, or NoMove.
	Ponder position.Move
	// MatesSettled is the length, in moves, up to which a search with Limits.Mate
	// has proved that the mover has no mates but those in Lines, as many as fit.
	MatesSettled int
	// Report is the last one given. Its first line starts with Move.
	Report
	// Err tells why there was no search, such as a position of another board.
	Err error
}

// Report tells of a search's progress: either its lines, or its current move.
type Report struct {
	// Lines is a whole MultiPV set, best first.
	Lines []Line
	// Depth is the iteration that the report comes from.
	Depth int
	// CurrentMove is the root move being searched, and CurrentMoveNumber its
	// place in the order, from 1. Both are set only when Lines is empty.
	CurrentMove       position.Move
	CurrentMoveNumber int
	// Nodes counts the moves made by all threads.
	Nodes uint64
	// TableHits counts the answers from endgame tables.
	TableHits uint64
	// HashFull is how much of the TT this search has written, in thousandths.
	HashFull int
	// Elapsed is the time since Limits.Start.
	Elapsed time.Duration
}

// Line is a root move with its score and its expected continuation.
type Line struct {
	// Depth is the iteration that found the line, and SelDepth its furthest ply.
	Depth, SelDepth int
	// Score is for the side to move at the root.
	Score Score
	// Centipawns is Score as people read it, unless it is a mate.
	Centipawns int
	// Bound qualifies Score. An Exact mate has a PV that runs to the mate.
	Bound Bound
	// PV is legal, and stops where the game would. The receiver may keep it.
	PV []position.Move
	// DTZ, unless 0, is from Syzygy tables: the plies to the capture, pawn move or
	// mate that best play reaches. It is negative if the mover is the losing side.
	DTZ int
}

// NodesPerSecond returns the speed so far.
func (r Report) NodesPerSecond() uint64 {
	return uint64(float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds())
}
