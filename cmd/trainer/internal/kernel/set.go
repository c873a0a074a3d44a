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

	// Forward sums each view's rows, clamps the sums to activations, and weighs
	// their squares by the view's head.
	Forward func(outputs []float32, activations []Shorts, views []View, lists []uint16, zoned []Shorts, common []Bytes, heads []Floats)
	// Backward turns each view's error into the slope of its sums, which must
	// fit 16 bits, and adds to the gradient of its head.
	Backward func(slopes, activations []Shorts, views []View, errors []float32, heads, headGradients []Floats)
	// Gather adds to each row's gradient the slopes of the views that use it,
	// saturating at 16 bits. users lists the views of each use in turn. Vector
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
	// Squares fills a row with the squares of each view's activations, rounded as the engine's are.
	Squares func(squares *Matrix, activations []Shorts, views []int32)
	// SquareSlopes takes the slopes of those squares, and puts the slopes of the
	// views' sums in place of their activations.
	SquareSlopes func(slopes *Matrix, activations []Shorts, views []int32)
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
		multiplyGo, squaresGo, squareSlopesGo, activateGo, sumSlopesGo,
	}
}

// Fastest returns the best kernels that this processor runs.
func Fastest() Set { return append(vectorSets(), plainSet())[0] }
