package standard

import (
	"math/bits"

	"halftwist/eval"
	"halftwist/position"
)

// WithEndings adds to an evaluator what a network learns badly: which endings
// cannot be won, and how to give the basic mates. The result follows only a Board.
func WithEndings(inner eval.Evaluator) eval.Evaluator { return &endings{inner: inner} }

type endings struct {
	inner eval.Evaluator
	board *Board
	// minors is nil unless the root has bishop and knight against a bare king.
	minors *minorsTable
}

// Knows implements eval.Specialist.
func (e *endings) Knows(pos position.Position) bool {
	_, isBoard := pos.(*Board)
	inner, isSpecialist := e.inner.(eval.Specialist)
	return isBoard && (!isSpecialist || inner.Knows(pos))
}

// Reset implements eval.Evaluator.
func (e *endings) Reset(root position.Position) {
	e.board, e.minors = root.(*Board), nil
	if e.board.hasJustMinors(position.White) || e.board.hasJustMinors(position.Black) {
		e.minors = solvedMinors()
	}
	e.inner.Reset(root)
}

// Evaluate implements eval.Evaluator.
func (e *endings) Evaluate(line []position.Change) int {
	b := e.board
	state := b.State()
	us, them := state.Turn, state.Turn.Other()
	switch {
	case min(state.NonPawnPieces[0], state.NonPawnPieces[1]) > 2:
		return e.inner.Evaluate(line)
	case b.isBare(us) && !state.InCheck && !b.HasMoves():
		return 0
	case b.isBare(us) && b.canForceMate(them):
		return -e.huntKing(them)
	case b.isBare(them) && b.canForceMate(us):
		return e.huntKing(us)
	}
	score := e.inner.Evaluate(line)
	switch {
	case state.Pieces == 3 && b.of(us, position.Pawn) != 0:
		return b.pawnEnding(us, score)
	case state.Pieces == 3 && b.of(them, position.Pawn) != 0:
		return -b.pawnEnding(them, -score)
	case score > 0:
		return b.temper(us, score)
	}
	return -b.temper(them, -score)
}

func (e *endings) huntKing(strong color) int {
	if e.minors != nil {
		return e.minors.score(e.board, strong)
	}
	return e.board.mopUp(strong)
}

func (b *Board) isBare(c color) bool { return !several(b.side(c)) }

// canForceMate reports whether a side's non-pawn pieces alone can mate a bare king.
func (b *Board) canForceMate(c color) bool {
	knights, bishops := b.of(c, position.Knight), b.of(c, position.Bishop)
	return b.straights(c) != 0 || !oneColored(bishops) || knights != 0 && bishops != 0 || bits.OnesCount64(knights) > 2
}

// temper cuts down the advantage of a side that cannot win, or hardly ever does.
// What wins by force all the same, the search finds.
func (b *Board) temper(strong color, advantage int) int {
	const seldom = 16
	pawns := b.of(strong, position.Pawn)
	switch {
	case pawns != 0 && b.holdsTheCorner(strong):
		return 0
	case pawns != 0:
		return advantage
	case !b.canForceMate(strong):
		// Two knights can mate a king whose pawn saves it from stalemate.
		if several(b.of(strong, position.Knight)) && b.of(strong.Other(), position.Pawn) != 0 {
			return advantage
		}
		return 0
	case b.tooLittleAhead(strong), b.pawnHoldsTheQueen(strong):
		return advantage / seldom
	}
	return advantage
}

// holdsTheCorner reports rook pawns, with no help but bishops of the wrong colour,
// whose promotion square the other king has reached.
func (b *Board) holdsTheCorner(strong color) bool {
	pawns, bishops := b.of(strong, position.Pawn), b.of(strong, position.Bishop)
	file, beside := fileA, fileA<<1
	if pawns&fileA == 0 {
		file, beside = fileH, fileH>>1
	}
	if b.side(strong) != pawns&file|bishops|b.of(strong, position.King) {
		return false
	}
	weak, corner := strong.Other(), file&homeRank(strong.Other())
	// A pawn on the next file might be forced to offer itself.
	return distance(b.king(weak), first(corner)) <= 1 && b.of(weak, position.Pawn)&beside == 0 &&
		(bishops == 0 || oneColored(bishops) && !oneColored(bishops|corner))
}

// tooLittleAhead reports up to five pieces and no pawns, with a lead of a minor piece
// at most. A queen against lesser pieces wins, and so do two bishops against a knight.
func (b *Board) tooLittleAhead(strong color) bool {
	weak := strong.Other()
	if b.State().Pieces > 5 || b.both(position.Pawn) != 0 ||
		b.of(strong, position.Queen) != 0 && b.of(weak, position.Queen) == 0 ||
		!oneColored(b.of(strong, position.Bishop)) && b.of(weak, position.Knight) != 0 {
		return false
	}
	return b.material(strong)-b.material(weak) <= values[position.Bishop]
}

// pawnHoldsTheQueen reports a lone queen against a rook or bishop pawn about to
// promote beside its king, which stalemate saves while the other king is far.
func (b *Board) pawnHoldsTheQueen(strong color) bool {
	const files, far = fileA | fileA<<2 | fileH>>2 | fileH, 5
	weak := strong.Other()
	pawns := b.of(weak, position.Pawn) & files
	if b.State().Pieces != 4 || pawns == 0 || b.of(strong, position.Queen)&^shift(pawns, pawnStep(weak)) == 0 {
		return false
	}
	pawn := first(pawns)
	return relative(weak, pawn)/8 == 6 && distance(b.king(weak), pawn) == 1 && distance(b.king(strong), pawn) >= far
}

func (b *Board) material(c color) (sum int) {
	for kind := position.Pawn; kind < position.King; kind++ {
		sum += values[kind] * bits.OnesCount64(b.of(c, kind))
	}
	return sum
}

// relative returns a square as it would be if the side were White.
func relative(c color, sq square) square { return sq ^ 56*square(c&1) }

// steps returns the files and the ranks between two squares.
func steps(a, b square) (files, ranks int) {
	files, ranks = int(a%8)-int(b%8), int(a/8)-int(b/8)
	return max(files, -files), max(ranks, -ranks)
}

// distance counts a king's moves between two squares.
func distance(a, b square) int {
	files, ranks := steps(a, b)
	return max(files, ranks)
}
