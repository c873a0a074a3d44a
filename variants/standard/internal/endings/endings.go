package endings

import (
	"math/bits"

	"halftwist/eval"
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

type (
	square = position.Square
	color  = position.Color
)

// Wrap adds to an evaluator what a network learns badly: which endings cannot be
// won, and how to give the basic mates.
func Wrap(inner eval.Evaluator) eval.Evaluator { return &endings{inner: inner} }

type endings struct {
	inner eval.Evaluator
	board board
	// minors is nil unless the root has bishop and knight against a bare king.
	minors *minorsTable
	// cornerBishops is the most with which to solve rook pawns. Two take long, and need the root to have them.
	cornerBishops int
}

// board stays current as the search makes moves.
type board struct {
	*bb.Placement
	pos    position.Position
	state  *position.State
	values *[position.KindLimit]int
}

// Knows implements eval.Specialist.
func (e *endings) Knows(pos position.Position) bool {
	_, isBoard := pos.(bb.Board)
	inner, isSpecialist := e.inner.(eval.Specialist)
	return isBoard && (!isSpecialist || inner.Knows(pos))
}

// Reset implements eval.Evaluator.
func (e *endings) Reset(root position.Position) {
	e.board, e.minors = board{root.(bb.Board).Placement(), root, root.State(), &root.Rules().Values}, nil
	if e.board.hasJustMinors(position.White) || e.board.hasJustMinors(position.Black) {
		e.minors = solvedMinors()
	}
	e.cornerBishops = 1
	for side := range color(2) {
		if bishops := e.board.Of(side, position.Bishop); bb.Several(bishops) && bb.OneColored(bishops) {
			e.cornerBishops = mostBishops
		}
	}
	e.inner.Reset(root)
}

// Evaluate implements eval.Evaluator.
func (e *endings) Evaluate(line []position.Change) int {
	b := &e.board
	state := b.state
	us, them := state.Turn, state.Turn.Other()
	switch {
	case min(state.NonPawnPieces[0], state.NonPawnPieces[1]) > 2:
		return e.inner.Evaluate(line)
	case b.isBare(us) && !state.InCheck && !b.pos.HasMoves():
		return 0
	case b.isBare(us) && b.canForceMate(them):
		return -e.huntKing(them)
	case b.isBare(them) && b.canForceMate(us):
		return e.huntKing(us)
	}
	score := e.inner.Evaluate(line)
	switch {
	case state.Pieces == 3 && b.Of(us, position.Pawn) != 0:
		return b.pawnEnding(us, score)
	case state.Pieces == 3 && b.Of(them, position.Pawn) != 0:
		return -b.pawnEnding(them, -score)
	case b.isBare(them):
		return e.againstBareKing(us, score)
	case b.isBare(us):
		return -e.againstBareKing(them, -score)
	case score > 0:
		return e.temper(us, score)
	}
	return -e.temper(them, -score)
}

// againstBareKing corrects the estimate of a side that needs its pawns to win, and cannot lose.
func (e *endings) againstBareKing(strong color, estimate int) int {
	if e.board.Of(strong, position.Pawn) == 0 {
		return 0
	}
	switch wins, known := e.cornerRace(strong); {
	case !known:
		return max(estimate, 0)
	case wins:
		return max(estimate, leastWon)
	}
	return 0
}

func (e *endings) huntKing(strong color) int {
	if e.minors != nil {
		return e.minors.score(&e.board, strong)
	}
	return e.board.mopUp(strong)
}

func (b *board) isBare(c color) bool { return !bb.Several(b.Side(c)) }

// canForceMate reports whether a side's non-pawn pieces alone can mate a bare king.
func (b *board) canForceMate(c color) bool {
	knights, bishops := b.Of(c, position.Knight), b.Of(c, position.Bishop)
	return b.Straights(c) != 0 || !bb.OneColored(bishops) || knights != 0 && bishops != 0 || bits.OnesCount64(knights) > 2
}

// temper cuts down the advantage of a side that cannot win, or hardly ever does.
// What wins by force all the same, the search finds.
func (e *endings) temper(strong color, advantage int) int {
	const seldom = 16
	b := &e.board
	switch {
	case b.Of(strong, position.Pawn) != 0:
		if wins, known := e.cornerRace(strong); known && !wins {
			return 0
		}
		return advantage
	case !b.canForceMate(strong):
		// Two knights can mate a king whose pawn saves it from stalemate.
		if bb.Several(b.Of(strong, position.Knight)) && b.Of(strong.Other(), position.Pawn) != 0 {
			return advantage
		}
		return 0
	case b.tooLittleAhead(strong), b.pawnHoldsTheQueen(strong):
		return advantage / seldom
	}
	return advantage
}

// tooLittleAhead reports up to five pieces and no pawns, with a lead of a minor piece
// at most. A queen against lesser pieces wins, and so do two bishops against a knight.
func (b *board) tooLittleAhead(strong color) bool {
	weak := strong.Other()
	if b.state.Pieces > 5 || b.Both(position.Pawn) != 0 ||
		b.Of(strong, position.Queen) != 0 && b.Of(weak, position.Queen) == 0 ||
		!bb.OneColored(b.Of(strong, position.Bishop)) && b.Of(weak, position.Knight) != 0 {
		return false
	}
	return b.Material(strong, b.values)-b.Material(weak, b.values) <= b.values[position.Bishop]
}

// pawnHoldsTheQueen reports a lone queen against a rook or bishop pawn about to
// promote beside its king, which stalemate saves while the other king is far.
func (b *board) pawnHoldsTheQueen(strong color) bool {
	const files, far = bb.FileA | bb.FileA<<2 | bb.FileH>>2 | bb.FileH, 5
	weak := strong.Other()
	pawns := b.Of(weak, position.Pawn) & files
	if b.state.Pieces != 4 || pawns == 0 || b.Of(strong, position.Queen)&^bb.Shift(pawns, bb.PawnStep(weak)) == 0 {
		return false
	}
	pawn := bb.First(pawns)
	return bb.Relative(weak, pawn)/8 == 6 && bb.Distance(b.King(weak), pawn) == 1 && bb.Distance(b.King(strong), pawn) >= far
}
