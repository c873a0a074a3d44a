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

func TestPickerOrder(t *testing.T) {
	// The pawn can take the rook, and the knight a free pawn. The queen would be lost for another.
	l := newLab(t, "4k3/6p1/7p/3r4/4P1p1/8/7N/2Q1K3 w - - 0 1", &script{})
	l.params.PolicyWorth = 0
	for text, bonus := range map[string]int{"e4e5": 3000, "h2f1": 2000, "c1c2": -2000} {
		l.history.rate(l.frame, l.describe(l.move(text)), bonus)
	}
	order := func() (moves []string) {
		p := &l.frame.picker
		p.start(l.move("e1f1"), l.move("c1b2"))
		for m := p.next(l.worker, l.frame); m != position.NoMove; m = p.next(l.worker, l.frame) {
			moves = append(moves, l.pos.FormatMove(m))
		}
		return moves
	}
	moves := order()
	// The TT move, winning captures by victim, the killer, quiet moves by history, and last the losing capture.
	if !slices.Equal(moves[:6], []string{"e1f1", "e4d5", "h2g4", "c1b2", "e4e5", "h2f1"}) || !slices.Equal(moves[len(moves)-2:], []string{"c1c2", "c1h6"}) {
		t.Errorf("the order is %v", moves)
	}

	l.history.clear()
	l.params.PolicyWorth = 1
	quiets, ratings := make([]position.Move, l.rules.MaxMoves), make([]int32, l.rules.MaxMoves)
	quiets = quiets[:l.pos.GenerateDistinct(quiets, ratings)]
	byPolicy := func(a, b string) int {
		return int(ratings[slices.Index(quiets, l.move(b))] - ratings[slices.Index(quiets, l.move(a))])
	}
	if moves = order(); !slices.IsSortedFunc(moves[4:len(moves)-1], byPolicy) {
		t.Errorf("with no history, the order %v is not the policy's", moves)
	}
}
