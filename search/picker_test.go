package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/position"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

func TestPickerGivesEachMoveOnce(t *testing.T) {
	board, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
	strip, _, _ := mobius.Parse(mobius.Rules().StartFEN)
	rng := rand.New(rand.NewPCG(3, 4))
	for _, start := range []position.Position{board, strip} {
		w := newWorker(start.Rules(), nil, &transpositionTable{buckets: make([]bucket, 1)})
		for i := range w.history.all {
			w.history.all[i] = statistic(rng.IntN(2*historyLimit) - historyLimit)
		}
		f, killer := &w.frames[0], position.NoMove
		picked := func() (moves []position.Move) {
			for m := f.picker.next(w, f); m != position.NoMove; m = f.picker.next(w, f) {
				moves = append(moves, m)
			}
			return slices.Sorted(slices.Values(moves))
		}
		for ply := range 3000 {
			if ply%300 == 0 || !w.pos.HasMoves() {
				w.pos = start.Clone()
				w.state = w.pos.State()
			}
			legal := slices.Sorted(slices.Values(position.LegalMoves(w.pos)))
			noisy := slices.DeleteFunc(slices.Clone(legal), func(m position.Move) bool { return !m.IsNoisy() })
			m := legal[rng.IntN(len(legal))]
			if f.picker.start(m, killer); !slices.Equal(picked(), legal) {
				t.Fatalf("%s: the picker's moves are not the legal ones", w.pos.FEN())
			}
			if f.picker.startNoisy(m); !slices.Equal(picked(), noisy) {
				t.Fatalf("%s: the picker's moves are not the noisy ones", w.pos.FEN())
			}
			if other := legal[rng.IntN(len(legal))]; !other.IsNoisy() && rng.IntN(3) == 0 {
				killer = other
			}
			position.Play(w.pos, m)
		}
	}
}
