package syzygy

import (
	"halftwist/position"
	"halftwist/variants/standard"
)

// Many distance files count in whole moves, and so may give one ply too few. That
// decides the game when the distance is just what the fifty-move rule leaves.

// settlingPositions bounds the look for that ply to some hundredths of a second.
const settlingPositions = 400

// sharpen corrects the distance of one of b's moves as far as no search is needed,
// and reports whether it is then exact.
func (t *Tables) sharpen(b *standard.Board, move position.Move, d int) (_ int, exact bool) {
	plies, winner := max(d, -d), b.State().Turn
	if d < 0 {
		winner = winner.Other()
	}
	if d == 0 || plies > fiftyMoves || resetsClock(move) {
		return d, true
	}
	if onlyWinnerResets(b, winner) {
		if winnerMovesLast := (plies%2 == 1) == (d > 0); !winnerMovesLast {
			d = further(d, 1)
		}
		return d, true
	}
	m := materialOf(b)
	f := t.file(m, distanceFile)
	return d, f != nil && f.countsPlies(b, m, winner)
}

// onlyWinnerResets reports that the loser has no pawn to move, and no capture that
// would leave enough to beat it.
func onlyWinnerResets(b *standard.Board, winner position.Color) bool {
	var count [2][position.KindLimit]int
	for sq := range position.Square(b.Rules().Squares()) {
		piece := b.PieceAt(sq)
		count[piece.Color()][piece.Kind()]++
	}
	ours, theirs := &count[winner], &count[winner.Other()]
	minor, others := ours[position.Knight]+ours[position.Bishop], ours[position.Pawn]+ours[position.Rook]+ours[position.Queen]
	return theirs[position.Pawn] == 0 && (minor+others == 1 || minor == 2 && int(b.State().Pieces) == 4)
}

// settler follows the lines that reach the limit exactly, to see if the win
// arrives in time. Every other move is clearly in time or clearly late.
type settler struct {
	tables *Tables
	// budget counts the positions that may still be looked at.
	budget int
	// inTime holds what is settled. A position on such a line has only one distance.
	inTime map[uint64]bool
}

// after settles a move whose distance is left plies, or one more.
func (s *settler) after(b *standard.Board, move position.Move, left int, winning bool) (inTime, settled bool) {
	position.Play(b, move)
	defer b.Unmake(move)
	key := b.State().Key
	if inTime, settled = s.inTime[key]; !settled && s.budget > 0 {
		s.budget--
		if inTime, settled = s.position(b, left-1, !winning); settled {
			s.inTime[key] = inTime
		}
	}
	return inTime, settled
}

// position needs one move that is in time for the winner, or one that is late for the loser.
func (s *settler) position(b *standard.Board, left int, winning bool) (inTime, settled bool) {
	var buf moveBuffer
	var open []position.Move
	for _, move := range buf.generate(b, position.AllMoves) {
		d, ok := s.tables.distanceOfMove(b, move, true)
		if !winning {
			d = -d
		}
		switch {
		case !ok:
			return false, false
		case d == left && d > 0 && !resetsClock(move):
			open = append(open, move)
		case winning == (d > 0 && d <= left):
			return winning, true
		}
	}
	for _, move := range open {
		if inTime, settled := s.after(b, move, left, winning); !settled || inTime == winning {
			return inTime, settled
		}
	}
	return !winning, true
}
