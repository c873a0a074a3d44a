package terms

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"halftwist/variants/mobius/internal/layout"
)

const testTerms = 40

// randomWeights are at most limit in size.
func randomWeights(random *rand.Rand, limit int) *weights {
	draw := func() int16 { return int16(random.IntN(2*limit+1) - limit) }
	w := &weights{Terms: make([]termWeights, testTerms)}
	for unit := range hiddenUnits {
		w.output.Bias[unit], w.output.Output[0][unit], w.output.Output[1][unit] = draw(), int32(draw()), int32(draw())
		for i := range w.Terms {
			w.Terms[i].Own[unit], w.Terms[i].Other[unit], w.Terms[i].Linear[unit%layout.Forces] = draw(), draw(), int32(draw())
		}
	}
	return w
}

func randomInputs(random *rand.Rand, count, most int) (inputs []input) {
	for range count {
		inputs = append(inputs, input{uint16(random.IntN(testTerms)), uint16(random.IntN(most + 1))})
	}
	return inputs
}

func TestScoreMatchesItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		w, mover := randomWeights(random, 200), trial%2
		n, linear := newNetwork(w), 0
		var parts [3]subtotal
		var accumulators [2][hiddenUnits]int
		for side := range 2 {
			inputs, force := randomInputs(random, 15, 5), random.IntN(layout.Forces)
			for i := range parts {
				n.add(&parts[i], side^mover, force, inputs[5*i:][:5])
			}
			for _, in := range inputs {
				linear += (1 - 2*side) * int(in.amount) * int(w.Terms[in.term].Linear[force])
				for unit := range hiddenUnits {
					accumulators[side][unit] += int(in.amount) * int(w.Terms[in.term].Own[unit])
					accumulators[side^1][unit] += int(in.amount) * int(w.Terms[in.term].Other[unit])
				}
			}
		}
		hidden := 0
		for side, units := range accumulators {
			for unit, sum := range units {
				hidden += int(w.output.Output[side][unit]) * min(max(sum+int(w.output.Bias[unit]), 0), ceiling)
			}
		}
		if got, want := n.score(&parts[0], &parts[1], &parts[2], mover), (linear+hidden/activationUnit)/fine; got != want {
			t.Fatalf("trial %d: score %d, want %d", trial, got, want)
		}
	}
}

func encoded(t testing.TB, w *weights) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := w.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRead(t *testing.T) {
	w := randomWeights(rand.New(rand.NewPCG(5, 6)), 999)
	sound := encoded(t, w)
	if read, err := readWeights(bytes.NewReader(sound), testTerms); err != nil || !reflect.DeepEqual(read, w) {
		t.Fatalf("the weights do not survive a file: %v", err)
	}
	flipped := func(at int) []byte {
		data := slices.Clone(sound)
		data[at] ^= 2
		return data
	}
	for want, data := range map[string][]byte{
		"not a Möbius network": flipped(0), "it is not": nil, "format version 3": flipped(len(format.Magic)),
		"checksum": flipped(100), "damaged": sound[:100], "has 39 terms": encoded(t, &weights{Terms: w.Terms[1:]}),
	} {
		if _, err := readWeights(bytes.NewReader(data), testTerms); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOutputWeightsThatCouldOverflowAreRefused(t *testing.T) {
	for weight, fits := range map[int32]bool{1<<15 - 1: true, 1 << 15: false, -1 << 15: true, -1<<15 - 1: false, -1 << 31: false} {
		var w weights
		for unit := range hiddenUnits {
			w.output.Output[0][unit], w.output.Output[1][unit] = weight, weight
		}
		if _, err := readWeights(bytes.NewReader(encoded(t, &w)), 0); (err == nil) != fits {
			t.Errorf("output weights of %d: %v", weight, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encoded(f, &weights{Terms: make([]termWeights, 1)}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if w, err := readWeights(bytes.NewReader(data), 1); err == nil && !slices.Equal(encoded(t, w), data) {
			t.Error("a file was read as another")
		}
	})
}
