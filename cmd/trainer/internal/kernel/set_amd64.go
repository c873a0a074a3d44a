//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// vectorSets lists the sets that this processor runs, fastest first.
func vectorSets() (sets []Set) {
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ {
		affine := affineAVX512
		if cpu.X86.HasAVX512VNNI {
			affine = affineVNNI
		}
		sets = append(sets, Set{
			"AVX-512", applyRowsAVX512, applyBytesAVX512, multiplyPairsAVX512, affine,
			forwardAVX512, backwardAVX512, gatherAVX512, stepsAVX512, updateAVX512, updateCommonAVX512,
			multiplyAVX512, screluAVX512, screluSlopesAVX512, activateAVX512, sumSlopesAVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		sets = append(sets, Set{
			"AVX2", applyRowsAVX2, applyBytesAVX2, multiplyPairsAVX2, affineAVX2,
			forwardAVX2, backwardAVX2, gatherAVX2, stepsAVX2, updateAVX2, updateCommonAVX2,
			multiplyAVX2, screluAVX2, screluSlopesAVX2, activateAVX2, sumSlopesAVX2,
		})
	}
	return sets
}

//go:noescape
func applyRowsAVX2(sum *TeacherRow, rows []TeacherRow, added, removed []uint16)

//go:noescape
func applyRowsAVX512(sum *TeacherRow, rows []TeacherRow, added, removed []uint16)

//go:noescape
func applyBytesAVX2(sum *TeacherRow, rows []TeacherBytes, added, removed []uint16)

//go:noescape
func applyBytesAVX512(sum *TeacherRow, rows []TeacherBytes, added, removed []uint16)

//go:noescape
func multiplyPairsAVX2(products *Products, sum *TeacherRow, bits int)

//go:noescape
func multiplyPairsAVX512(products *Products, sum *TeacherRow, bits int)

//go:noescape
func affineAVX2(outputs *[16]int32, inputs []uint8, weights []AffineGroup)

//go:noescape
func affineVNNI(outputs *[16]int32, inputs []uint8, weights []AffineGroup)

//go:noescape
func affineAVX512(outputs *[16]int32, inputs []uint8, weights []AffineGroup)

//go:noescape
func forwardAVX2(outputs []float32, accumulators []Shorts, perspectives []Perspective, lists []uint16, bucketed []Shorts, common []Bytes, outputWeights []Floats)

//go:noescape
func forwardAVX512(outputs []float32, accumulators []Shorts, perspectives []Perspective, lists []uint16, bucketed []Shorts, common []Bytes, outputWeights []Floats)

//go:noescape
func backwardAVX2(slopes, accumulators []Shorts, perspectives []Perspective, errors []float32, outputWeights, outputGradients []Floats)

//go:noescape
func backwardAVX512(slopes, accumulators []Shorts, perspectives []Perspective, errors []float32, outputWeights, outputGradients []Floats)

//go:noescape
func gatherAVX2(gradients []Floats, slopes []Shorts, uses []Use, users []uint16)

//go:noescape
func gatherAVX512(gradients []Floats, slopes []Shorts, uses []Use, users []uint16)

//go:noescape
func stepsAVX2(steps []Floats, moments []Moments, gradients []Floats, adam *Adam)

//go:noescape
func stepsAVX512(steps []Floats, moments []Moments, gradients []Floats, adam *Adam)

//go:noescape
func updateAVX2(weights []Floats, rounded []Shorts, moments []Moments, gradients, sharedGradients, sharedSteps []Floats, adam *Adam)

//go:noescape
func updateAVX512(weights []Floats, rounded []Shorts, moments []Moments, gradients, sharedGradients, sharedSteps []Floats, adam *Adam)

//go:noescape
func updateCommonAVX2(weights []Floats, rounded []Bytes, moments []Moments, gradients []Floats, rows []uint16, adam *Adam)

//go:noescape
func updateCommonAVX512(weights []Floats, rounded []Bytes, moments []Moments, gradients []Floats, rows []uint16, adam *Adam)

//go:noescape
func multiplyAVX2(sums, left, right *Matrix)

//go:noescape
func multiplyAVX512(sums, left, right *Matrix)

//go:noescape
func screluAVX2(activations *Matrix, accumulators []Shorts, perspectives []int32)

//go:noescape
func screluAVX512(activations *Matrix, accumulators []Shorts, perspectives []int32)

//go:noescape
func screluSlopesAVX2(slopes *Matrix, accumulators []Shorts, perspectives []int32)

//go:noescape
func screluSlopesAVX512(slopes *Matrix, accumulators []Shorts, perspectives []int32)

//go:noescape
func activateAVX2(outputs, sums *Matrix)

//go:noescape
func activateAVX512(outputs, sums *Matrix)

//go:noescape
func sumSlopesAVX2(outputSlopes, sums *Matrix)

//go:noescape
func sumSlopesAVX512(outputSlopes, sums *Matrix)
