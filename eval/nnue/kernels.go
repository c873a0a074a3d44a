package nnue

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/cpu"

	"halftwist/eval"
)

// These twins give the assembler the offsets of their fields.
//
//nolint:unused // the linter does not read assembly
type (
	delta   eval.Delta
	changes eval.RowChanges
	list    eval.RowList
)

// kernels are the loops over one accumulator. Accumulators and rows have width values, and width
// is a multiple of 128. Accumulators wrap round on overflow, and row numbers are not checked.
type kernels struct {
	name string
	// update sets accumulator to parent with the rows of a delta applied. accumulator may be parent.
	update func(accumulator, parent, bucketed *int16, common *int8, rows *delta, width int)
	// updateBoth, unless nil, is update for two deltas whose lists have equal lengths.
	// Both perspectives' rows are then on their way from memory at once.
	updateBoth func(accumulators, parents *[2]*int16, bucketed *int16, common *int8, rows *[2]delta, width int)
	// output clamps both accumulators to 0..InputUnit, and weighs their squares by twice
	// width weights.
	output func(ours, theirs, weights *int16, width int) int32
	// layers takes both accumulators through a layered output. work must serve only one width.
	layers func(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) int32
}

func plainKernels() kernels {
	return kernels{name: "plain Go", update: updateGo, output: outputGo, layers: layersGo}
}

const widestKernels = "AVX-512"

// fastestKernels passes over the widest for the narrowest network, on processors from before
// VBMI2: they slow those clocks, which costs the search more than such short accumulators gain.
func fastestKernels(width int) kernels {
	all := append(vectorKernels(), plainKernels())
	for width == widthStep && !cpu.X86.HasAVX512VBMI2 && strings.HasPrefix(all[0].name, widestKernels) {
		all = all[1:]
	}
	return all[0]
}

func updateGo(accumulator, parent, bucketed *int16, common *int8, rows *delta, width int) {
	s := unsafe.Slice(accumulator, width)
	copy(s, unsafe.Slice(parent, width))
	applyGo(s, bucketed, &rows.Bucketed)
	applyGo(s, common, &rows.Common)
}

func applyGo[T int8 | int16](accumulator []int16, table *T, rows *eval.RowChanges) {
	row := func(index uint16) []T {
		return unsafe.Slice(table, (int(index)+1)*len(accumulator))[int(index)*len(accumulator):]
	}
	for _, index := range rows.Added.All() {
		for i, weight := range row(index) {
			accumulator[i] += int16(weight)
		}
	}
	for _, index := range rows.Removed.All() {
		for i, weight := range row(index) {
			accumulator[i] -= int16(weight)
		}
	}
}

func outputGo(ours, theirs, weights *int16, width int) (total int32) {
	for side, accumulator := range [2]*int16{ours, theirs} {
		w := unsafe.Slice(weights, 2*width)[side*width:][:width]
		for i, value := range unsafe.Slice(accumulator, width) {
			active := min(max(int32(value), 0), InputUnit)
			total += active * active * int32(w[i])
		}
	}
	return total
}
