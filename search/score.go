package search

import (
	"math"

	"halftwist/eval"
	"halftwist/position"
)

// Score is what a position is worth to the side to move, in the unit of
// eval.Scale. Proven results lie beyond every estimate.
type Score int

// Mates count down from mate by their distance from the root in plies, and wins
// from tables that give no distance count down from tableWin.
const (
	noScore    = -infinity - 1
	infinity   = mate + 1
	mate       = 32000
	slowMate   = mate - 4000
	tableWin   = slowMate - 1
	provenWin  = tableWin - 2*maxPly
	provenLoss = -provenWin

	// tableWinCentipawns is how hosts expect a win without a distance to read.
	tableWinCentipawns = 20000
)

// Mate returns the moves to mate: negative when the mover is the one mated, and
// 0 if that has happened already.
func (s Score) Mate() (moves int, ok bool) {
	switch {
	case s >= slowMate:
		return (mate - int(s) + 1) / 2, true
	case s <= -slowMate:
		return -(mate + int(s)) / 2, true
	}
	return 0, false
}

// Decisive reports a mate, or a win or loss proven by endgame tables.
func (s Score) Decisive() bool { return decisive(int(s)) }

// Expected returns the mover's expected share of the point, from 0 to 1.
func (s Score) Expected() float64 { return 1 / (1 + math.Exp(-float64(s)/eval.Scale)) }

// Bound says how a score relates to the true one.
type Bound uint8

// Exact is both of the other two.
const (
	noBound Bound = iota
	Lower
	Upper
	Exact
)

// settles reports whether a score with this bound proves on which side of
// threshold the true score lies.
func (b Bound) settles(score, threshold int) bool {
	if score >= threshold {
		return b&Lower != 0
	}
	return b&Upper != 0
}

func decisive(score int) bool { return score >= provenWin || score <= provenLoss }

func isMate(score int) bool { return abs(score) >= slowMate }

// provesMate reports a mate that is as short as the score says, or shorter.
func provesMate(score int, bound Bound) bool { return isMate(score) && bound.settles(score, 0) }

// shareScore returns the score that promises a share between a loss and a win.
func shareScore(share position.Share) int {
	return int(math.Round(eval.Scale * math.Log(float64(share)/float64(share.Other()))))
}

// fullTrust leaves an estimate as it is.
const fullTrust = 64

// soften pulls an estimate back toward beta: pruning proves only that the
// score is above beta, and tends to overstate by how much.
func soften(score, beta, trust int) int {
	if decisive(score) || decisive(beta) {
		return score
	}
	return (score*trust + beta*(fullTrust-trust)) / fullTrust
}

func abs(x int) int { return max(x, -x) }

func clamp(x, low, high int) int { return min(max(x, low), high) }

// when returns amount if the condition holds, and otherwise 0.
func when(condition bool, amount int) int {
	if condition {
		return amount
	}
	return 0
}
