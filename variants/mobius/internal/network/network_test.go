package network

import (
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
		w.Head.Bias[unit], w.Head.Output[0][unit], w.Head.Output[1][unit] = draw(), int32(draw()), int32(draw())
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
		var views [2][Hidden]int
		for side := range 2 {
			inputs, force := randomInputs(random, 15, 5), random.IntN(Forces)
			for i := range parts {
				n.Add(&parts[i], side^mover, force, inputs[5*i:][:5])
			}
			for _, in := range inputs {
				linear += (1 - 2*side) * int(in.Amount) * int(w.Terms[in.Term].Linear[force])
				for unit := range Hidden {
					views[side][unit] += int(in.Amount) * int(w.Terms[in.Term].Own[unit])
					views[side^1][unit] += int(in.Amount) * int(w.Terms[in.Term].Other[unit])
				}
			}
		}
		hidden := 0
		for side, sums := range views {
			for unit, sum := range sums {
				hidden += int(w.Head.Output[side][unit]) * min(max(sum+int(w.Head.Bias[unit]), 0), Ceiling)
			}
		}
		if got, want := n.Score(&parts[0], &parts[1], &parts[2], mover), (linear+hidden/One)/Fine; got != want {
			t.Fatalf("trial %d: score %d, want %d", trial, got, want)
		}
	}
}

func TestKernelsAgreeEvenOnOverflow(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for count := range 100 {
		n, inputs := New(randomWeights(random, 1<<15-1)), randomInputs(random, count, 1<<16-1)
		fast := [2]view{n.head.Bias, n.terms[0].Own}
		plain := fast
		got := addTerms(&fast[0], &fast[1], &n.terms, inputs, count%Forces)
		if want := addTermsPlain(&plain[0], &plain[1], &n.terms, inputs, count%Forces); got != want || fast != plain {
			t.Fatalf("%d inputs: %v %d, want %v %d", count, fast, got, plain, want)
		}
		a, b, c := &Sums{views: fast}, &Sums{views: [2]view{n.terms[1].Own, n.terms[1].Other}}, &Sums{views: [2]view{n.terms[2].Own}}
		if got, want := weigh(&n.head, a, b, c, count%2), weighPlain(&n.head, a, b, c, count%2); got != want {
			t.Fatalf("%d inputs: the hidden layer gives %d, want %d", count, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	w := randomWeights(rand.New(rand.NewPCG(5, 6)), 999)
	sound := w.Encode()
	if read, err := Decode(sound, testTerms); err != nil || !reflect.DeepEqual(read, w) {
		t.Fatalf("the weights do not survive a file: %v", err)
	}
	flipped := func(at int) []byte {
		data := slices.Clone(sound)
		data[at] ^= 2
		return data
	}
	for want, data := range map[string][]byte{
		"not a Möbius network": flipped(0), "it is not": nil, "format version 3": flipped(len(magic)),
		"wrong checksum": flipped(100), "damaged": sound[:100], "has 39 terms": (&Weights{Terms: w.Terms[1:]}).Encode(),
	} {
		if _, err := Decode(data, testTerms); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestOutputWeightsThatCouldOverflowAreRefused(t *testing.T) {
	for weight, fits := range map[int32]bool{1<<15 - 1: true, 1 << 15: false, -1 << 15: true, -1<<15 - 1: false, -1 << 31: false} {
		var w Weights
		for unit := range Hidden {
			w.Head.Output[0][unit], w.Head.Output[1][unit] = weight, weight
		}
		if _, err := Decode(w.Encode(), 0); (err == nil) != fits {
			t.Errorf("output weights of %d: %v", weight, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add((&Weights{Terms: make([]Term, 1)}).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if w, err := Decode(data, 1); err == nil && !slices.Equal(w.Encode(), data) {
			t.Error("a file was read as another")
		}
	})
}
