package nnue

import (
	"math/rand/v2"
	"slices"
	"testing"

	"halftwist/eval"
)

// exercise runs every kernel on values up to limit, and returns all that they wrote.
func exercise(k kernels, width, limit int) ([]int16, [2]int32) {
	random := rand.New(rand.NewPCG(uint64(width), uint64(limit)))
	memory, common := make([]int16, 12*width), make([]int8, 12*width)
	for i := range memory {
		memory[i], common[i] = int16(random.IntN(2*limit+1)-limit), int8(random.Uint32())
		if i >= 10*width {
			memory[i] %= maxOutputWeight + 1
		}
	}
	row := func(i int) *int16 { return &memory[i*width] }
	for accumulator := range 6 {
		var rows delta
		for _, list := range []*eval.RowList{&rows.Bucketed.Added, &rows.Bucketed.Removed, &rows.Common.Added, &rows.Common.Removed} {
			for range random.IntN(accumulator + 1) {
				list.Add(uint16(6 + random.IntN(4)))
			}
		}
		k.update(row(accumulator), row([]int{accumulator, 7}[accumulator%2]), &memory[0], &common[0], &rows, width)
	}
	for longest := range 3 {
		var rows [2]delta
		for _, lists := range [][2]*eval.RowList{
			{&rows[0].Bucketed.Added, &rows[1].Bucketed.Added}, {&rows[0].Bucketed.Removed, &rows[1].Bucketed.Removed},
			{&rows[0].Common.Added, &rows[1].Common.Added}, {&rows[0].Common.Removed, &rows[1].Common.Removed},
		} {
			for range random.IntN(2*longest + 2) {
				lists[0].Add(uint16(6 + random.IntN(4)))
				lists[1].Add(uint16(6 + random.IntN(4)))
			}
		}
		to, from := [2]*int16{row(3), row(4)}, [2]*int16{row(3 * (longest % 2)), row(4)}
		if k.updateBoth != nil {
			k.updateBoth(&to, &from, &memory[0], &common[0], &rows, width)
			continue
		}
		for side := range to {
			k.update(to[side], from[side], &memory[0], &common[0], &rows[side], width)
		}
	}
	first, later := make([]firstGroup, 2*width/4), make([]laterLayers, 1)
	for _, part := range [][]byte{bytesOf(first), bytesOf(later)} {
		for i := range part {
			part[i] = byte(random.Uint32())
		}
	}
	// Small biases and weights keep the units from all being clamped.
	for unit := 0; unit < SecondUnits && limit < InputUnit; unit++ {
		later[0].FirstBiases[unit%FirstUnits] %= hiddenUnit
		later[0].SecondBiases[unit] %= laterSumUnit
		for input := range FirstUnits {
			later[0].Second[input][unit] = outputPair{int16(random.IntN(400) - 200), int16(random.IntN(400) - 200)}
		}
	}
	return memory, [2]int32{k.output(row(1), row(2), row(10), width), k.layers(row(1), row(2), &first[0], &later[0], &layerWork{}, width)}
}

func TestVectorKernelsMatchPlainGo(t *testing.T) {
	if len(vectorKernels()) == 0 {
		t.Skip("no vector kernels here")
	}
	for _, k := range vectorKernels() {
		for _, width := range []int{widthStep, 2 * widthStep, 3 * widthStep, 4 * widthStep, 5 * widthStep, maxWidth} {
			for _, limit := range []int{150, 32767} {
				wantMemory, want := exercise(plainKernels(), width, limit)
				if memory, got := exercise(k, width, limit); got != want || !slices.Equal(memory, wantMemory) {
					t.Errorf("%s differs at width %d with values to %d: output %d, want %d", k.name, width, limit, got, want)
				}
			}
		}
	}
}
