package kernel

// Set is one implementation of every kernel.
type Set struct {
	Name string

	// ApplyRows and ApplyBytes add some rows to sum and subtract others.
	ApplyRows  func(sum *TeacherRow, rows []TeacherRow, added, removed []uint16)
	ApplyBytes func(sum *TeacherRow, rows []TeacherBytes, added, removed []uint16)
	// MultiplyPairs clamps both halves of sum to 7 or 8 bits, and keeps the top 7
	// bits of their products.
	MultiplyPairs func(products *Products, sum *TeacherRow, bits int)
	// Affine adds the weighted inputs to outputs. The inputs are below 128, and
	// their number is a multiple of 32.
	Affine func(outputs *[16]int32, inputs []uint8, weights []AffineGroup)

	// Forward sums each perspective's rows into its accumulator, clamps that, and weighs
	// its squares by the perspective's output bucket.
	Forward func(outputs []float32, accumulators []Shorts, perspectives []Perspective, lists []uint16, bucketed []Shorts, common []Bytes, outputWeights []Floats)
	// Backward turns each perspective's error into the slope of its accumulator, which must
	// fit 16 bits, and adds to the gradient of its output bucket.
	Backward func(slopes, accumulators []Shorts, perspectives []Perspective, errors []float32, outputWeights, outputGradients []Floats)
	// Gather adds to each row's gradient the slopes of the perspectives that use it,
	// saturating at 16 bits. users lists the perspectives of each use in turn. Vector
	// kernels look ahead, so LookAhead more uses must lie beyond the end.
	Gather func(gradients []Floats, slopes []Shorts, uses []Use, users []uint16)
	// Steps turns gradients into Adam's steps, and clears them.
	Steps func(steps []Floats, moments []Moments, gradients []Floats, adam *Adam)
	// Update takes Adam's step and sharedSteps off the weights, and rounds them.
	// It moves the gradients into sharedGradients.
	Update func(weights []Floats, rounded []Shorts, moments []Moments, gradients, sharedGradients, sharedSteps []Floats, adam *Adam)
	// UpdateCommon is Update for the listed rows only, with nothing shared.
	// adam.Clip must keep them within Bytes.
	UpdateCommon func(weights []Floats, rounded []Bytes, moments []Moments, gradients []Floats, rows []uint16, adam *Adam)

	// Multiply adds left times right to sums, which must be made of whole blocks.
	Multiply func(sums, left, right *Matrix)
	// SCReLU fills a row with each perspective's activations: its clamped accumulator
	// squared, and rounded as the engine's are.
	SCReLU func(activations *Matrix, accumulators []Shorts, perspectives []int32)
	// SCReLUSlopes takes the slopes of those activations, and puts the accumulators'
	// slopes in place of the accumulators.
	SCReLUSlopes func(slopes *Matrix, accumulators []Shorts, perspectives []int32)
	// Activate fills each row of outputs with the sums and then their squares, all
	// clamped to 0..1. The sums' columns must make whole blocks.
	Activate func(outputs, sums *Matrix)
	// SumSlopes takes the slopes of those outputs, and puts each sum's slope in its place.
	SumSlopes func(outputSlopes, sums *Matrix)
}

func plainSet() Set {
	return Set{
		"plain Go", applyRowsGo[int16], applyRowsGo[int8], multiplyPairsGo, affineGo,
		forwardGo, backwardGo, gatherGo, stepsGo, updateGo, updateCommonGo,
		multiplyGo, screluGo, screluSlopesGo, activateGo, sumSlopesGo,
	}
}

// Fastest returns the best kernels that this processor runs.
func Fastest() Set { return append(vectorSets(), plainSet())[0] }
