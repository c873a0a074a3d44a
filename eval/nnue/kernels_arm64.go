//go:build !purego

package nnue

// vectorKernels needs no test of the processor: every arm64 has NEON.
func vectorKernels() []kernels {
	return []kernels{{"NEON", moveNEON, captureNEON, rebuildNEON, outputNEON}}
}

//go:noescape
func moveNEON(sum, parent, added, removed *int16, width int)

//go:noescape
func captureNEON(sum, parent, added, removed, taken *int16, width int)

//go:noescape
func rebuildNEON(sum, cache *int16, added, removed []*int16, width int)

//go:noescape
func outputNEON(ours, theirs, weights *int16, width int) int32
