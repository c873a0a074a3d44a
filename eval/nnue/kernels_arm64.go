//go:build !purego

package nnue

// vectorKernels needs no test of the processor: every arm64 has NEON.
func vectorKernels() []kernels {
	return []kernels{{name: "NEON", update: updateNEON, output: outputNEON, layers: layersNEON}}
}

//go:noescape
func updateNEON(accumulator, parent, bucketed *int16, common *int8, rows *delta, width int)

//go:noescape
func outputNEON(ours, theirs, weights *int16, width int) int32

//go:noescape
func layersNEON(ours, theirs *int16, first *firstGroup, later *laterLayers, work *layerWork, width int) int32
