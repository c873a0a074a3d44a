//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

// vectorKernels lists the kernels that this processor runs, fastest first.
func vectorKernels() (all []kernels) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI {
		all = append(all, kernels{widestKernels + " VNNI", updateAVX512, updateBothAVX512, outputAVX512, layersVNNI})
	}
	if cpu.X86.HasAVX512BW {
		all = append(all, kernels{widestKernels, updateAVX512, updateBothAVX512, outputAVX512, layersAVX512})
	}
	if cpu.X86.HasAVX2 {
		all = append(all, kernels{"AVX2", updateAVX2, updateBothAVX2, outputAVX2, layersAVX2})
	}
	return all
}

//go:noescape
func updateAVX2(accumulator, parent, bucketed *int16, common *int8, rows *delta, width int)

//go:noescape
func updateAVX512(accumulator, parent, bucketed *int16, common *int8, rows *delta, width int)

//go:noescape
func outputAVX2(ours, theirs, weights *int16, width int) int32

//go:noescape
func outputAVX512(ours, theirs, weights *int16, width int) int32

//go:noescape
func layersAVX2(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) int32

//go:noescape
func layersAVX512(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) int32

//go:noescape
func updateBothAVX2(accumulators, parents *[2]*int16, bucketed *int16, common *int8, rows *[2]delta, width int)

//go:noescape
func updateBothAVX512(accumulators, parents *[2]*int16, bucketed *int16, common *int8, rows *[2]delta, width int)

//go:noescape
func layersVNNI(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) int32
