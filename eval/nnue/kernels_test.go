package nnue

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// exercise runs every kernel on values up to limit, and returns all that they wrote.
func exercise(k kernels, width, limit int) ([]int16, int32) {
	random, memory := rand.New(rand.NewPCG(uint64(width), uint64(limit))), make([]int16, 12*width)
	for i := range memory {
		memory[i] = int16(random.IntN(2*limit+1) - limit)
		if i >= 10*width {
			memory[i] %= maxHeadWeight + 1
		}
	}
	row := func(i int) *int16 { return &memory[i*width] }
	k.move(row(0), row(6), row(7), row(8), width)
	k.move(row(1), row(1), row(7), row(8), width)
	k.capture(row(2), row(6), row(7), row(8), row(9), width)
	k.rebuild(row(3), row(4), []*int16{row(6), row(7), row(7)}, []*int16{row(8), row(9)}, width)
	k.rebuild(row(5), row(6), nil, nil, width)
	return memory, k.output(row(0), row(2), row(10), width)
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	if len(vectorKernels()) == 0 {
		t.Skip("no vector kernels here")
	}
	for _, k := range vectorKernels() {
		for _, width := range []int{widthStep, 3 * widthStep, maxWidth} {
			for _, limit := range []int{150, 32767} {
				wantMemory, want := exercise(plainKernels(), width, limit)
				if memory, got := exercise(k, width, limit); got != want || !slices.Equal(memory, wantMemory) {
					t.Errorf("%s differs at width %d with values to %d: output %d, want %d", k.name, width, limit, got, want)
				}
			}
		}
	}
}
