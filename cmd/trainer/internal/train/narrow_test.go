package train

import (
	"math/rand/v2"
	"testing"

	"halftwist/eval/nnue"
	"halftwist/variants/standard"
)

func TestNarrowingDropsOnlyWhatNeverChanges(t *testing.T) {
	// Odd units see only their own king, alike on every square, so each is constant.
	const ownKing = 5
	random := rand.New(rand.NewPCG(1, 1))
	wide, err := nnue.Build(chess, "chess-threats", nnue.Shape{Width: 256}, func(part nnue.Part, row int, weights []float32) {
		for unit := range weights {
			switch {
			case part == nnue.BucketedPart && row/64 == ownKing:
				weights[unit] = 0.4
			case part == nnue.OutputPart || unit%2 == 0:
				weights[unit] = random.Float32()/5 - 0.1
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}

	data := smallJob(t).Data
	narrow, err := Narrow(wide, 128, chess, data)
	if err != nil {
		t.Fatal(err)
	}
	before, after := wide.NewEvaluator(), narrow.NewEvaluator()
	eachRandomBoard(500, func(b *standard.Board) {
		if got, want := score(after, b), score(before, b); got < want-2 || got > want+2 {
			t.Fatalf("with %d pieces the narrow network scores %d, the wide one %d", b.State().Pieces, got, want)
		}
	})
	for _, width := range []int{-128, 0, 100, 384} {
		if _, err := Narrow(wide, width, chess, data); err == nil {
			t.Errorf("narrowed to %d", width)
		}
	}
}
