package syzygy

import (
	"cmp"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

// result is the outcome of best play for the mover, from a clock of zero.
type result int8

const (
	loss result = iota - 2
	blessedLoss
	draw
	cursedWin
	win
)

// fiftyMoves is the no-progress limit in plies.
const fiftyMoves = 100

// A distance counts the plies up to and including the next capture, pawn move
// or mate. It is negative for the loser, 0 in a draw, and beyond fiftyMoves if
// the fifty-move rule spoils the win, now or in a later phase.

// zeroing returns the distance of a position whose best move resets the clock.
func (r result) zeroing() int {
	return [...]int{-1, -fiftyMoves - 1, 0, fiftyMoves + 1, 1}[r-loss]
}

// further moves a distance away from zero.
func further(distance, plies int) int { return distance + plies*cmp.Compare(distance, 0) }

func (t *Tables) verdict(r result) eval.Verdict {
	switch {
	case r == win, r == cursedWin && t.options.IgnoreFiftyMoves:
		return eval.Verdict{Share: position.Win}
	case r == loss, r == blessedLoss && t.options.IgnoreFiftyMoves:
		return eval.Verdict{Share: position.Loss}
	}
	return eval.Verdict{Share: position.Draw, Edge: int8(r)}
}

// moveBuffer holds the standard board's Rules.MaxMoves, on the stack.
type moveBuffer [512]position.Move

func (buf *moveBuffer) generate(b *standard.Board, stage position.Stage) []position.Move {
	return buf[:b.Generate(stage, buf[:])]
}

func isCapture(m position.Move) bool { return m.Captured() != position.NoKind }

func resetsClock(m position.Move) bool { return isCapture(m) || m.Mover().Kind() == position.Pawn }

// covered returns the board, or nil if no table could hold the position.
func (t *Tables) covered(pos position.Position) *standard.Board {
	b, ok := pos.(*standard.Board)
	if !ok || int(b.State().Pieces) > t.maxPieces || b.CastlingRooks() != 0 {
		return nil
	}
	return b
}

// Probe implements eval.Prober. It answers only straight after a capture or a
// pawn move, because the results assume a clock of zero.
func (t *Tables) Probe(pos position.Position) (eval.Verdict, bool) {
	b := t.covered(pos)
	if b == nil || b.State().HalfmoveClock != 0 {
		return eval.Verdict{}, false
	}
	r, _, ok := t.solve(b, win)
	if !ok {
		return eval.Verdict{}, false
	}
	return t.verdict(r), true
}

// solve returns a position's result; or, if that is at least enough, any result
// from enough up to it. byCapture says that a capture gives the distance too.
//
// Captures must be tried because the files compress better by storing any lower
// value where a capture is best, and because they know nothing of en passant.
func (t *Tables) solve(b *standard.Board, enough result) (r result, byCapture, ok bool) {
	if b.State().Dead {
		return draw, false, true
	}
	m := materialOf(b)
	f := t.file(m, resultFile)
	if f == nil {
		return draw, false, false
	}

	const none = loss - 1
	ordinary, enPassant := none, none
	var buf moveBuffer
	captures := 0
	for _, move := range buf.generate(b, position.Noisy) {
		if !isCapture(move) {
			continue
		}
		captures++
		if r, ok = t.resultOfMove(b, move, max(ordinary, loss)); !ok || r >= enough {
			return r, true, ok
		}
		if move.Special() == position.EnPassant {
			enPassant = max(enPassant, r)
		} else {
			ordinary = max(ordinary, r)
		}
	}
	best := max(ordinary, enPassant)
	if enPassant != none && len(buf.generate(b, position.AllMoves)) == captures {
		return best, true, true // the file might see a stalemate
	}
	stored, ok := f.result(b, m)
	byCapture = best > draw && best >= stored || enPassant > max(ordinary, stored)
	return max(best, stored), byCapture, ok
}

// resultOfMove returns the mover's result after a move, as if the clock were
// zero then. Results up to floor are not told apart.
func (t *Tables) resultOfMove(b *standard.Board, move position.Move, floor result) (result, bool) {
	position.Play(b, move)
	r, _, ok := t.solve(b, -floor)
	b.Unmake(move)
	return -r, ok
}

// distance returns a position's distance. Files that count in whole moves may
// give one ply too few, but never so that the result at clock zero changes.
//
// A distance file holds only one side to move. For the other, mayLookAhead
// allows a search of one ply.
func (t *Tables) distance(b *standard.Board, mayLookAhead bool) (int, bool) {
	r, byCapture, ok := t.solve(b, win)
	if !ok || r == draw || byCapture {
		return r.zeroing(), ok
	}
	var buf moveBuffer
	moves := buf.generate(b, position.AllMoves)
	if len(moves) == 0 {
		return loss.zeroing(), true
	}
	// The file stores nothing useful where a pawn move wins.
	for _, move := range moves {
		if r > draw && resetsClock(move) && !isCapture(move) {
			if after, ok := t.resultOfMove(b, move, r-1); !ok || after == r {
				return r.zeroing(), ok
			}
		}
	}

	m := materialOf(b)
	f := t.file(m, distanceFile)
	if f == nil {
		return 0, false
	}
	best, ok := f.distance(b, m, r)
	if !ok || best != 0 || !mayLookAhead {
		return best, best != 0
	}
	// The winner takes the shortest win and the loser the longest loss, and
	// either is the lowest number of its sign.
	for _, move := range moves {
		d, ok := t.distanceOfMove(b, move, false)
		if !ok {
			return 0, false
		}
		if d*int(r) > 0 && (best == 0 || d < best) {
			best = d
		}
	}
	return best, best != 0
}

// distanceOfMove returns the distance of a position if the given move is played.
func (t *Tables) distanceOfMove(b *standard.Board, move position.Move, mayLookAhead bool) (int, bool) {
	if resetsClock(move) {
		r, ok := t.resultOfMove(b, move, loss)
		return r.zeroing(), ok
	}
	position.Play(b, move)
	defer b.Unmake(move)
	if b.State().InCheck && !b.HasMoves() {
		return win.zeroing(), true
	}
	d, ok := t.distance(b, mayLookAhead)
	return further(-d, 1), ok
}
