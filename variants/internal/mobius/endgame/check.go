package endgame

import (
	"context"
	"fmt"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius"
)

// Check plays every legal move of up to limit positions of an ending on the
// engine's own board, and fails unless each entry follows from those one ply
// later. It shares no move logic with the solver, so passing on all positions
// proves the table. It returns the number of legal positions checked.
func (t *Tables) Check(ctx context.Context, name string, limit int) (checked int, err error) {
	id, err := find(name)
	if err != nil {
		return 0, err
	}
	e := &endings[id]
	if t.table(id) == nil {
		return 0, fmt.Errorf("%s is not loaded", e.name)
	}
	// A prime stride visits every position once, and scatters a sample.
	const stride = 15_485_863
	size, buf := e.frames()*e.rows()*strip.Squares*2, make([]position.Move, mobius.Rules().MaxMoves)
	for i, at := 0, 0; i < size && checked < limit; i, at = i+1, (at+stride)%size {
		if err := ctx.Err(); err != nil {
			return checked, err
		}
		column, rest := at/2%strip.Squares, at/2/strip.Squares
		pieces := e.place(rest/e.rows(), rest%e.rows(), column)
		board, illegal := mobius.Arrange(pieces[:len(e.pieces)], color(at%2))
		if illegal != nil {
			continue
		}
		if stored, _ := t.entryOf(board); stored != t.lookAhead(board, buf) {
			return checked, fmt.Errorf("%s contradicts its own moves at %s", e.name, board.FEN())
		}
		checked++
	}
	return checked, nil
}

// lookAhead works out a position's entry from those after each move.
func (t *Tables) lookAhead(board *mobius.Board, buf []position.Move) (result entry) {
	moves := buf[:board.Generate(position.AllMoves, buf)]
	if len(moves) == 0 {
		if board.State().InCheck {
			result = reaching(mate, 0) | reaching(win, 0)
		}
		return result | reaching(stalemate, 0) | behind
	}
	fastest, slowest := [goals]int{never, never, never}, [goals]int{}
	for _, m := range moves {
		position.Play(board, m)
		after, _ := t.entryOf(board)
		progress := board.State().HalfmoveClock == 0
		board.Unmake(m)
		for g := range goals {
			plies := min(after.plies(g)+1, never)
			if progress && g != mate {
				if plies = never; after.plies(g) <= roomAt(0) {
					plies = 1
				}
			}
			if after&behind != 0 {
				fastest[g], slowest[g] = min(fastest[g], plies), never
			} else {
				slowest[g] = max(slowest[g], plies)
			}
		}
	}
	for g := range goals {
		if result |= reaching(g, fastest[g]); slowest[g] != never {
			result |= reaching(g, slowest[g]) | behind
		}
	}
	return result
}
