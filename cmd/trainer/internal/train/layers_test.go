package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"halftwist/cmd/trainer/internal/kernel"
	"halftwist/eval/nnue"
	"halftwist/variants/standard"
)

func TestALayeredHeadsSlopesMatchSmallNudges(t *testing.T) {
	const width, slope, nudge = kernel.Columns, 100, 0.002
	k, random, work := kernel.Fastest(), rand.New(rand.NewPCG(1, 1)), newTile(width)
	s := &slab{accumulators: make([]kernel.Shorts, 2), outputWeights: make([]kernel.Floats, 2)}
	for i := range 2 * width {
		*kernel.At(&s.accumulators[i/width], i%width) = int16(min(max(random.IntN(500)-200, 0), kernel.One))
		s.outputWeights[i/width][i%width] = float32(random.NormFloat64() / 20)
	}
	h := newLayerStack(width)
	h.grow([]*slab{s}, 0, random)
	for _, layer := range h.layers() {
		layer.round()
	}
	h.gather(&batch{perspectives: make([]kernel.Perspective, 2), places: [][2]int32{{0, 1}}}, 0)
	output := func() float64 {
		var outputs [1]float32
		h.forward(&k, []*slab{s}, work, outputs[:])
		return slope * float64(outputs[0])
	}
	before := [2]kernel.Shorts(s.accumulators)
	output()
	h.backward(&k, []*slab{s}, work, []float32{slope, slope})
	slopes := [2]kernel.Shorts(s.accumulators)
	s.accumulators = before[:]

	check := func(what string, got float32, weight *float32) {
		was := *weight
		*weight = was + nudge
		high := output()
		*weight = was - nudge
		want := (high - output()) / (2 * nudge)
		if *weight = was; math.Abs(float64(got)-want) > 0.1+math.Abs(want)/20 {
			t.Errorf("the slope of %s is %.2f, and a nudge gives %.2f", what, got, want)
		}
	}
	for unit := range nnue.FirstUnits {
		check("a first weight", *h.first.gradients.At(13*unit, unit), h.first.rounded.At(13*unit, unit))
		check("a first bias", *h.first.gradients.At(2*width, unit), h.first.weights.At(2*width, unit))
		check("a second weight", *h.second.gradients.At(2*unit, unit), h.second.rounded.At(2*unit, unit))
		check("a last weight", *h.last.gradients.At(6*unit, 0), h.last.rounded.At(6*unit, 0))
	}
	// A unit's bias moves its sum as an input does, and is not rounded.
	for i := range 2 * width {
		want := float32(0)
		for unit := range nnue.FirstUnits {
			want += *h.first.gradients.At(2*width, unit) * *h.first.rounded.At(i, unit)
		}
		want *= float32(*kernel.At(&before[i/width], i%width) % kernel.One)
		if got := float32(*kernel.At(&slopes[i/width], i%width)); math.Abs(float64(got-want)) > 1 {
			t.Errorf("activation %d has slope %v, want %v", i, got, want)
		}
	}
}

func TestNewLayersKingBucketsAndOrderKeepANetworksScores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	few, _ := KingBuckets(8)
	many, _ := KingBuckets(16)
	plain, err := nnue.Build(chess, "chess-men", nnue.Shape{Width: 128, KingBuckets: few}, func(_ nnue.Part, _ int, weights []float32) {
		for i := range weights {
			weights[i] = random.Float32()/2 - 0.25
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	r := &run{Job: &Job{
		Board: chess, FeatureSet: "chess-threats", Start: plain, Shape: nnue.Shape{KingBuckets: many}, NewKingBuckets: true, Layered: true,
		Threads: 1, Checkpoint: t.TempDir() + "/none",
	}}
	if err := r.prepareModel(); err != nil {
		t.Fatal(err)
	}
	// What the new layers add is small, and is left out here.
	for _, h := range r.model.layerStacks {
		clear(h.last.weights.Data)
	}
	sample := &batch{}
	eachRandomBoard(500, func(board *standard.Board) { sample.records.Add(board.AppendPacked(nil), 0) })
	if err := sample.arrange(r.model.design); err != nil {
		t.Fatal(err)
	}
	grown, err := r.model.export(sample)
	if err != nil || !grown.Layered() || grown.KingBuckets != many {
		t.Fatalf("it did not grow: %v", err)
	}
	before, after := plain.NewEvaluator(), grown.NewEvaluator()
	eachRandomBoard(1000, func(board *standard.Board) {
		if got, want := score(after, board), score(before, board); math.Abs(float64(got-want)) > 12 {
			t.Fatalf("%s: %d, and before %d", board.FEN(), got, want)
		}
	})
}

func TestUnitsThatAreActiveTogetherComeTogether(t *testing.T) {
	order, activities := []int{0, 1, 2, 3, 4, 5, 6, 7}, []activity{{1}, {2}, {1}, {1}, {2}, {2}, {1}, {2}}
	if !swapUnits(order, activities) || swapUnits(order, activities) {
		t.Error("one pass should have been enough")
	}
	for place, unit := range order {
		if activities[unit] != activities[order[place-place%groupUnits]] {
			t.Fatalf("the order is %v", order)
		}
	}
}
