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
	wide, err := nnue.New(nnue.Shape{Width: 256})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range wide.Inputs {
		switch {
		case i/wide.Width/64 == ownKing:
			wide.Inputs[i] = 100
		case i%2 == 0:
			wide.Inputs[i] = int16(random.IntN(41) - 20)
		}
	}
	for i := range wide.Outputs {
		wide.Outputs[i] = int16(random.IntN(41) - 20)
	}

	data := smallJob(t).Data
	narrow, err := Narrow(wide, 128, data)
	if err != nil {
		t.Fatal(err)
	}
	before, after := wide.NewEvaluator(), narrow.NewEvaluator()
	eachRandomBoard(500, func(b *standard.Board) {
		if got, want := score(after, b), score(before, b); got < want-2 || got > want+2 {
			t.Fatalf("with %d men the narrow network scores %d, the wide one %d", b.State().Men, got, want)
		}
	})
	for _, width := range []int{-128, 0, 100, 384} {
		if _, err := Narrow(wide, width, data); err == nil {
			t.Errorf("narrowed to %d", width)
		}
	}
}
