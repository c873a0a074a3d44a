package positiontest

import (
	"slices"

	"halftwist/position"
)

// checkState compares the incremental state with a fresh board's, and with
// counts of the pieces.
func (w *walk) checkState(now *snapshot) {
	w.requireFresh(now)
	var pieces uint8
	var nonPawns [2]uint8
	for _, piece := range now.pieces {
		if piece != position.NoPiece {
			pieces++
		}
		if piece.Kind() > position.Pawn && piece.Kind() < position.King {
			nonPawns[piece.Color()]++
		}
	}
	state := now.state
	w.require(state.Pieces == pieces && state.NonPawnPieces == nonPawns, "state %+v miscounts the pieces", state)
	checkers := w.pos.Attackers(now.king(state.Turn), state.Turn.Other())
	w.require(state.InCheck == (len(checkers) > 0), "InCheck = %v with checkers %v", state.InCheck, checkers)
	w.require(state.Dead || pieces > 2, "bare kings are not a dead position")
	for c := range position.Color(2) {
		has := func(k position.Kind) bool { return slices.Contains(now.pieces[:], position.NewPiece(c, k)) }
		switch {
		case has(position.Queen), has(position.Pawn):
			w.require(w.pos.CanMate(c) && !state.Dead, "%v has the pieces to mate", c)
		case nonPawns[c] == 0, state.Dead:
			w.require(!w.pos.CanMate(c), "%v lacks the pieces to mate", c)
		}
	}
}

func (w *walk) requireFresh(now *snapshot) {
	parsed, err := w.parse(now.fen)
	w.require(err == nil, "its own FEN is refused: %v", err)
	fresh := observe(parsed)
	fresh.state.Reversible = now.state.Reversible
	w.require(fresh == *now, "state is %+v, but read afresh it is %s %+v", now.state, fresh.fen, fresh.state)
}

func (w *walk) checkRepetition(now *snapshot, moves []position.Move) {
	var stoodAgo []int
	identity := now.identity()
	for i := range w.past {
		same := w.past[i].identity() == identity
		w.require(same == (w.past[i].state.Key == now.state.Key), "key disagrees on whether this is %s", w.past[i].fen)
		if same {
			stoodAgo = append(stoodAgo, len(w.past)-i)
		}
	}
	w.require(w.pos.Occurrences() == 1+len(stoodAgo), "Occurrences = %d, want %d", w.pos.Occurrences(), 1+len(stoodAgo))
	for _, ply := range []int{0, 3, 4, 5, 9, len(w.past)} {
		ply = min(ply, len(w.past))
		want := len(stoodAgo) > 1 || len(stoodAgo) == 1 && stoodAgo[0] < ply
		w.require(w.pos.Repeats(ply) == want, "Repeats(%d) = %v; it stood %v plies ago", ply, !want, stoodAgo)
		if w.pos.CanRepeat(ply) {
			w.require(w.canReturn(moves, w.past[len(w.past)-max(ply-1, 0):]), "CanRepeat(%d), but no move does", ply)
		}
	}
}

func (w *walk) canReturn(moves []position.Move, recent []snapshot) bool {
	return slices.ContainsFunc(moves, func(m position.Move) bool {
		position.Play(w.pos, m)
		defer w.pos.Unmake(m)
		return slices.ContainsFunc(recent, func(s snapshot) bool { return s.state.Key == w.pos.State().Key })
	})
}

func (w *walk) checkNullMove(now *snapshot) {
	if now.state.InCheck {
		return
	}
	change := usedChange()
	w.pos.MakeNull(&change)
	after := observe(w.pos)
	w.require(change == position.Change{}, "a null move reports %+v", change)
	w.require(after.pieces == now.pieces && after.state.Turn != now.state.Turn, "a null move does not just pass the turn")
	w.require(after.state.Reversible == 0, "a null move does not restart Reversible")
	w.requireFresh(&after)
	w.pos.UnmakeNull()
	w.require(observe(w.pos) == *now, "UnmakeNull does not restore %s", now.fen)
}

// usedChange returns a Change full of leftovers, which a make must overwrite.
func usedChange() position.Change {
	leftover := position.Placed{Piece: position.NewPiece(position.Black, position.Queen), Square: 1}
	return position.Change{Removed: [2]position.Placed{leftover, leftover}, Added: [2]position.Placed{leftover, leftover}, Seen: true}
}
