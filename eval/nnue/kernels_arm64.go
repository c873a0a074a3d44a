//go:build !purego

package nnue

// vectorKernels needs no test of the processor: every arm64 has NEON.
func vectorKernels() []kernels { return []kernels{{"NEON", updateNEON, outputNEON}} }

//go:noescape
func updateNEON(sum, parent, zoned *int16, common *int8, rows *delta, width int)

//go:noescape
func outputNEON(ours, theirs, weights *int16, width int) int32
