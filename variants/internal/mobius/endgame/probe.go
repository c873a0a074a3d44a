package endgame

import (
	"context"
	"sync"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/mobius"
)

// Tables answers for Möbius endings. The zero value covers K+Q v K and K+R v K,
// which it solves at first need; Open adds those in a folder.
type Tables struct {
	loaded  [len(endings)]*table
	solving [builtIn]sync.Once
}

var _ eval.Prober = (*Tables)(nil)

func (t *Tables) table(id int) *table {
	if id < builtIn {
		t.solving[id].Do(func() {
			// These two cannot fail: nothing cancels them, and their mates are short.
			_, _ = t.solve(context.Background(), id, nil)
		})
	}
	return t.loaded[id]
}

// lookup returns the entry of a legal position, if a table covers it.
func (t *Tables) lookup(pieces []placed, turn color) (entry, bool) {
	if len(pieces) == 2 {
		return 0, true
	}
	id, swapped := classify(pieces)
	if id < 0 || t.table(id) == nil {
		return 0, false
	}
	if swapped {
		turn ^= 1
	}
	frame, r, column := endings[id].locate(pieces, swapped)
	return t.loaded[id].at(frame, turn, r, column), true
}

func (t *Tables) entryOf(pos position.Position) (entry, bool) {
	board, ok := pos.(*mobius.Board)
	if !ok || board.State().Pieces > maxPieces {
		return 0, false
	}
	return t.lookup(board.AppendPieces(make([]placed, 0, maxPieces)), board.State().Turn)
}

// Loaded returns the names of the endings that came from files.
func (t *Tables) Loaded() (names []string) {
	for _, loaded := range t.loaded[builtIn:] {
		if loaded != nil {
			names = append(names, loaded.ending.name)
		}
	}
	return names
}

// MaxPieces implements eval.Prober.
func (t *Tables) MaxPieces() int {
	most := len(endings[kingQueen].pieces)
	for _, loaded := range t.loaded[builtIn:] {
		if loaded != nil {
			most = max(most, len(loaded.ending.pieces))
		}
	}
	return most
}

// Probe implements eval.Prober. It answers at any reading of the clock.
func (t *Tables) Probe(pos position.Position) (eval.Verdict, bool) {
	e, ok := t.entryOf(pos)
	if !ok {
		return eval.Verdict{}, false
	}
	return e.verdict(pos.State().HalfmoveClock), true
}

// RankMoves implements eval.Prober.
func (t *Tables) RankMoves(pos position.Position, moves []eval.RankedMove) bool {
	_, covered := t.entryOf(pos)
	for i := range moves {
		ranked := &moves[i]
		if *ranked = (eval.RankedMove{Move: ranked.Move}); !covered {
			continue
		}
		// Every move leads to the same table or to one that is built in.
		position.Play(pos, ranked.Move)
		after, _ := t.entryOf(pos)
		clock := pos.State().HalfmoveClock
		if pos.Occurrences() >= 3 {
			after = 0
		}
		pos.Unmake(ranked.Move)
		ranked.Verdict = after.verdict(clock).Other()
		ranked.Rank = rank(ranked.Verdict, after, clock)
	}
	return covered
}

// rank orders a move by its result. Then the side that is ahead hurries and the
// other delays: toward the mate if the clock allows, else toward the next capture
// or pawn move.
func rank(v eval.Verdict, after entry, clock int32) int {
	const band = 8 * never
	rank := (3*int(v.Share) + int(v.Edge)) * band
	var haste int
	switch {
	case after == 0:
	case v.Exact:
		haste = 2*never - v.Plies
	case clock == 0:
		haste = never
	case v.Share == position.Win || v.Share == position.Loss:
		haste = never - after.plies(win)
	default:
		haste = never - after.plies(stalemate)
	}
	if after&behind == 0 {
		return rank - haste
	}
	return rank + haste
}
