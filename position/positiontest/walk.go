package positiontest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
)

// sampledMoves bounds the moves of a position that get the costly checks.
const sampledMoves = 6

// walk is one random game under test.
type walk struct {
	t      *testing.T
	parse  func(fen string) (position.Position, error)
	random *rand.Rand
	pos    position.Position

	played []position.Move
	past   []snapshot      // the position before each played move
	stale  []position.Move // legal moves of earlier positions
}

// snapshot is all that can be seen of a position.
type snapshot struct {
	fen    string
	state  position.State
	pieces [position.SquareLimit]position.Piece
}

func observe(p position.Position) snapshot {
	s := snapshot{fen: p.FEN(), state: *p.State()}
	for sq := range position.Square(p.Rules().Squares()) {
		s.pieces[sq] = p.PieceAt(sq)
	}
	return s
}

// identity is the part of the FEN that repetition depends on.
func (s *snapshot) identity() string { return strings.Join(strings.Fields(s.fen)[:4], " ") }

func (s *snapshot) king(c position.Color) position.Square {
	return position.Square(slices.Index(s.pieces[:], position.NewPiece(c, position.King)))
}

func (w *walk) require(ok bool, format string, args ...any) {
	if !ok {
		w.t.Helper()
		w.t.Fatalf("%s: %s", w.pos.FEN(), fmt.Sprintf(format, args...))
	}
}

func (w *walk) play(plies int) {
	for range plies {
		now, moves := observe(w.pos), position.LegalMoves(w.pos)
		w.checkPosition(&now, moves)
		if len(moves) == 0 {
			break
		}
		m := w.choose(moves)
		w.played, w.past = append(w.played, m), append(w.past, now)
		w.stale = append(moves, w.stale[:min(len(w.stale), 200)]...)
		position.Play(w.pos, m)
		if w.random.IntN(16) == 0 {
			w.pos = w.pos.Clone() // a clone must carry on, and unmake, like its source
		}
	}
	for i, m := range slices.Backward(w.played) {
		w.pos.Unmake(m)
		w.require(observe(w.pos) == w.past[i], "unmaking the game does not return to %s", w.past[i].fen)
	}
}

func (w *walk) checkPosition(now *snapshot, moves []position.Move) {
	w.checkState(now)
	w.checkStages(now, moves)
	w.checkResolve(moves)
	w.checkAttacks(now, moves)
	w.checkRepetition(now, moves)
	w.checkNullMove(now)
	for _, m := range moves {
		w.checkLegality(now, m)
		if isRare(m) || w.random.IntN(len(moves)) < sampledMoves {
			w.checkMake(now, m)
			w.checkSEE(m)
			w.checkNotation(m)
		}
	}
	w.require(observe(w.pos) == *now, "looking at %s changed it", now.fen)
}

func isRare(m position.Move) bool {
	return m.Special() != position.Ordinary || m.Captured() != position.NoKind
}

// choose favours what uniform play seldom reaches: repetitions, captures and
// special moves.
func (w *walk) choose(moves []position.Move) position.Move {
	wanted := func(position.Move) bool { return false }
	switch roll := w.random.IntN(10); {
	case roll < 3 && len(w.played) >= 2:
		last := w.played[len(w.played)-2]
		wanted = func(m position.Move) bool { return m.From() == last.To() && m.To() == last.From() }
	case roll < 5:
		wanted = isRare
	}
	w.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves[max(0, slices.IndexFunc(moves, wanted))]
}
