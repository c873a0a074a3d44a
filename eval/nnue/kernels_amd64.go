//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

// vectorKernels lists the kernels that this processor runs, fastest first.
func vectorKernels() (all []kernels) {
	// Processors older than VBMI2 slow their clock to run AVX-512.
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512VBMI2 {
		all = append(all, kernels{"AVX-512", moveAVX512, captureAVX512, rebuildAVX512, outputAVX512})
	}
	if cpu.X86.HasAVX2 {
		all = append(all, kernels{"AVX2", moveAVX2, captureAVX2, rebuildAVX2, outputAVX2})
	}
	return all
}

//go:noescape
func moveAVX2(sum, parent, added, removed *int16, width int)

//go:noescape
func moveAVX512(sum, parent, added, removed *int16, width int)

//go:noescape
func captureAVX2(sum, parent, added, removed, taken *int16, width int)

//go:noescape
func captureAVX512(sum, parent, added, removed, taken *int16, width int)

//go:noescape
func rebuildAVX2(sum, cache *int16, added, removed []*int16, width int)

//go:noescape
func rebuildAVX512(sum, cache *int16, added, removed []*int16, width int)

//go:noescape
func outputAVX2(ours, theirs, weights *int16, width int) int32

//go:noescape
func outputAVX512(ours, theirs, weights *int16, width int) int32
