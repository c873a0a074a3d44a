package nnue

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

func ExampleEmbedded() {
	board, _, _ := standard.Parse("4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1", false)
	evaluator := Embedded().NewEvaluator()
	evaluator.Reset(board)
	fmt.Println("White is winning:", evaluator.Evaluate(nil) > 2*eval.Scale)
	// Output: White is winning: true
}

func randomNetwork(t testing.TB, shape Shape) *Network {
	t.Helper()
	n, err := newNetwork(shape, firstInputs)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n.bucketed {
		n.bucketed[i] = int16(random.IntN(121) - 60)
	}
	for i := range n.outputs {
		n.outputs[i] = int16(random.IntN(255) - 127)
	}
	n.biases = [eval.OutputBuckets]int32{9000, -7000, 5000, 7: 12345}
	return n
}

func randomThreatNetwork(t testing.TB, shape Shape) *Network {
	t.Helper()
	random, board := rand.New(rand.NewPCG(1, 2)), &standard.Board{}
	n, err := Build(board, "chess-threats", shape, func(part Part, _ int, weights []float32) {
		for i := range weights {
			weights[i] = (random.Float32() - 0.5) * []float32{0.5, 1.1, 1, 1}[part]
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func randomLayeredNetwork(t testing.TB, shape Shape) *Network {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	n, err := BuildLayered(&standard.Board{}, "chess-threats", shape, func(_ Part, _ int, weights []float32) {
		for i := range weights {
			weights[i] = (random.Float32() - 0.5) * 0.6
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// layeredByDefinition scores a position from the rows, as the parts' comments describe them.
func layeredByDefinition(n *Network, board *standard.Board) float64 {
	set, _ := n.FeatureSet(board)
	var deltas [2]eval.Delta
	bucket, _ := set.Describe(board.AppendPacked(nil), &deltas)
	add := func(sums []float64, part Part, row int, factor float64) {
		for i, weight := range n.Row(part, row) {
			sums[i] += factor * float64(weight)
		}
	}
	clamp := func(x float64) float64 { return min(max(x, 0), 1) }
	var activations []float64
	for i := range deltas {
		sums := make([]float64, n.Width)
		for part, rows := range [][]uint16{deltas[i].Bucketed.Added.All(), deltas[i].Common.Added.All()} {
			for _, row := range rows {
				add(sums, Part(part), int(row), 1)
			}
		}
		for _, sum := range sums {
			active := math.Round(255*clamp(sum)) / 256
			activations = append(activations, math.Round(active*active*activationUnit)/activationUnit)
		}
	}
	layer := func(part Part, units int, inputs []float64) (sums, outputs []float64) {
		sums, outputs = make([]float64, units), make([]float64, 2*units)
		for i, input := range append(inputs, 1) {
			add(sums, part, bucket*(len(inputs)+1)+i, input)
		}
		for i, sum := range sums {
			outputs[i], outputs[units+i] = clamp(sum), clamp(sum*sum)
		}
		return sums, outputs
	}
	firstSums, first := layer(FirstPart, FirstUnits, activations)
	_, second := layer(SecondPart, SecondUnits, first)
	total := firstSums[0] + float64(n.Row(BiasPart, 0)[bucket])
	for i, output := range slices.Concat(first, second) {
		total += output * float64(n.Row(LastPart, bucket)[i])
	}
	return total * eval.Scale
}

func TestLayeredScoresMatchTheDefinition(t *testing.T) {
	t.Run("random", func(t *testing.T) { checkLayeredScores(t, randomLayeredNetwork(t, Shape{Width: 384})) })
	t.Run("built in", func(t *testing.T) { checkLayeredScores(t, Embedded()) })
}

func checkLayeredScores(t *testing.T, n *Network) {
	for _, k := range append(vectorKernels(), plainKernels()) {
		e := n.newEvaluator(k)
		board, _, _ := standard.Parse("r3k2r/p1p1qpb1/bn2pnp1/3PN3/4P3/2N2Q1p/PP1BBPP1/R3K2R w KQkq - 0 1", false)
		e.Reset(board)
		wander(board, rand.New(rand.NewPCG(1, 3)), func(line []position.Change) {
			if got, want := e.Evaluate(line), layeredByDefinition(n, board); math.Abs(float64(got)-want) > 2 {
				t.Fatalf("%s, %s: %d, want %.1f", k.name, board.FEN(), got, want)
			}
		})
	}
}

// byDefinition scores a position as the package's comment describes, from all its rows.
func byDefinition(n *Network, board *standard.Board) int {
	set, _ := n.FeatureSet(board)
	var deltas [2]eval.Delta
	bucket, _ := set.Describe(board.AppendPacked(nil), &deltas)
	total := int64(n.biases[bucket]) * InputUnit
	for i := range deltas {
		for c := range n.Width {
			sum := int64(0)
			for _, row := range deltas[i].Bucketed.Added.All() {
				sum += int64(n.bucketed[int(row)*n.Width+c])
			}
			for _, row := range deltas[i].Common.Added.All() {
				sum += int64(n.common[int(row)*n.Width+c])
			}
			active := min(max(sum, 0), InputUnit)
			total += active * active * int64(n.outputs[(2*bucket+i)*n.Width+c])
		}
	}
	return int(total * eval.Scale / (InputUnit * InputUnit * OutputUnit))
}

// wander makes and unmakes moves at random, as a search does, scoring now and then.
func wander(p position.Position, random *rand.Rand, score func([]position.Change)) {
	var line []position.Change
	var played []position.Move
	for range 600 {
		moves := position.LegalMoves(p)
		switch last := len(played) - 1; {
		case last >= 0 && (len(moves) == 0 || last > 40 || random.IntN(5) < 2):
			if played[last] == position.NoMove {
				p.UnmakeNull()
			} else {
				p.Unmake(played[last])
			}
			line, played = line[:last], played[:last]
		case !p.State().InCheck && random.IntN(10) == 0:
			line, played = append(line, position.Change{}), append(played, position.NoMove)
			p.MakeNull(&line[last+1])
		default:
			line, played = append(line, position.Change{}), append(played, moves[random.IntN(len(moves))])
			p.Make(played[last+1], &line[last+1])
		}
		if random.IntN(3) == 0 {
			score(line)
		}
	}
}

func TestLazyScoresMatchTheDefinition(t *testing.T) {
	shape := Shape{Width: 256, KingBuckets: [32]uint8{0, 1, 2, 3, 4, 4, 2, 2, 31: 1}}
	for _, n := range []*Network{randomNetwork(t, shape), randomThreatNetwork(t, shape)} {
		for _, k := range append(vectorKernels(), plainKernels()) {
			e := n.newEvaluator(k)
			for seed, fen := range []string{
				"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
				"1r2k2r/8/8/8/8/8/8/R5KR w HAhb - 0 1",
				"5krn/5ppp/8/8/8/8/3PPP2/4RKN1 w Eg - 0 1",
				"n1n5/PPPk4/8/2pP4/8/8/4Kppp/5N1N w - c6 0 1",
				"7k/ppppp3/ppppp3/ppppp3/PPPPP3/PPPPP3/PPPPP3/7K w - - 0 1",
			} {
				board, _, _ := standard.Parse(fen, true)
				e.Reset(board)
				wander(board, rand.New(rand.NewPCG(uint64(seed), 3)), func(line []position.Change) {
					if got, want := e.Evaluate(line), byDefinition(n, board); got != want {
						t.Fatalf("%s, %s, %s: %d, want %d", n.FeatureSetName(), k.name, board.FEN(), got, want)
					}
				})
			}
		}
	}
}

func TestANetworkKnowsItsGame(t *testing.T) {
	board, _, _ := standard.Parse(standard.Rules(false).StartFEN, false)
	if _, err := Embedded().FeatureSet(struct{ position.Position }{board}); err == nil || !strings.Contains(err.Error(), "chess-") {
		t.Errorf("on a board with no feature sets: %v", err)
	}
	short, _ := newNetwork(Shape{Width: 128}, inputs{"chess-threats", firstInputs.bucketRows, 5})
	if _, err := short.FeatureSet(&standard.Board{}); err == nil || !strings.Contains(err.Error(), "rows") {
		t.Errorf("with too few rows: %v", err)
	}
}

func TestColourAndWingDoNotMatter(t *testing.T) {
	e := Embedded().NewEvaluator()
	scores := map[int]bool{}
	for _, fen := range []string{
		"6k1/1r3pp1/8/2n5/8/1B6/P4P2/2R3K1 w - -", "2r3k1/p4p2/1b6/8/2N5/8/1R3PP1/6K1 b - -", "1k6/1pp3r1/8/5n2/8/6B1/2P4P/1K3R2 w - -",
	} {
		board, _, _ := standard.Parse(fen, false)
		e.Reset(board)
		scores[e.Evaluate(nil)] = true
	}
	if len(scores) != 1 {
		t.Errorf("one position, turned about, scores %v", scores)
	}
}
