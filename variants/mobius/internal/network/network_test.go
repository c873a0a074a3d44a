package network

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const testTerms = 40

// randomWeights are at most limit in size.
func randomWeights(random *rand.Rand, limit int) *Weights {
	draw := func() int16 { return int16(random.IntN(2*limit+1) - limit) }
	w := &Weights{Terms: make([]Term, testTerms)}
	for unit := range Hidden {
		w.Top.Bias[unit], w.Top.Output[0][unit], w.Top.Output[1][unit] = draw(), int32(draw()), int32(draw())
		for i := range w.Terms {
			w.Terms[i].Own[unit], w.Terms[i].Other[unit], w.Terms[i].Linear[unit%Forces] = draw(), draw(), int32(draw())
		}
	}
	return w
}

func randomInputs(random *rand.Rand, count, most int) (inputs []Input) {
	for range count {
		inputs = append(inputs, Input{uint16(random.IntN(testTerms)), uint16(random.IntN(most + 1))})
	}
	return inputs
}

func TestScoreMatchesItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		w, mover := randomWeights(random, 200), trial%2
		n, linear := New(w), 0
		var parts [3]Sums
		var accumulators [2][Hidden]int
		for side := range 2 {
			inputs, force := randomInputs(random, 15, 5), random.IntN(Forces)
			for i := range parts {
				n.Add(&parts[i], side^mover, force, inputs[5*i:][:5])
			}
			for _, in := range inputs {
				linear += (1 - 2*side) * int(in.Amount) * int(w.Terms[in.Term].Linear[force])
				for unit := range Hidden {
					accumulators[side][unit] += int(in.Amount) * int(w.Terms[in.Term].Own[unit])
					accumulators[side^1][unit] += int(in.Amount) * int(w.Terms[in.Term].Other[unit])
				}
			}
		}
		hidden := 0
		for side, sums := range accumulators {
			for unit, sum := range sums {
				hidden += int(w.Top.Output[side][unit]) * min(max(sum+int(w.Top.Bias[unit]), 0), Ceiling)
			}
		}
		if got, want := n.Score(&parts[0], &parts[1], &parts[2], mover), (linear+hidden/One)/Fine; got != want {
			t.Fatalf("trial %d: score %d, want %d", trial, got, want)
		}
	}
}

func encoded(t testing.TB, w *Weights) []byte {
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
	if read, err := Read(bytes.NewReader(sound), testTerms); err != nil || !reflect.DeepEqual(read, w) {
		t.Fatalf("the weights do not survive a file: %v", err)
	}
	flipped := func(at int) []byte {
		data := slices.Clone(sound)
		data[at] ^= 2
		return data
	}
	for want, data := range map[string][]byte{
		"not a Möbius network": flipped(0), "it is not": nil, "format version 3": flipped(len(format.Magic)),
		"checksum": flipped(100), "damaged": sound[:100], "has 39 terms": encoded(t, &Weights{Terms: w.Terms[1:]}),
	} {
		if _, err := Read(bytes.NewReader(data), testTerms); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOutputWeightsThatCouldOverflowAreRefused(t *testing.T) {
	for weight, fits := range map[int32]bool{1<<15 - 1: true, 1 << 15: false, -1 << 15: true, -1<<15 - 1: false, -1 << 31: false} {
		var w Weights
		for unit := range Hidden {
			w.Top.Output[0][unit], w.Top.Output[1][unit] = weight, weight
		}
		if _, err := Read(bytes.NewReader(encoded(t, &w)), 0); (err == nil) != fits {
			t.Errorf("output weights of %d: %v", weight, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encoded(f, &Weights{Terms: make([]Term, 1)}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if w, err := Read(bytes.NewReader(data), 1); err == nil && !slices.Equal(encoded(t, w), data) {
			t.Error("a file was read as another")
		}
	})
}
