package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// flat returns the numbers that some rows are made of.
func flat[N, T any](rows []T) []N {
	var n N
	return unsafe.Slice((*N)(unsafe.Pointer(&rows[0])), len(rows)*int(unsafe.Sizeof(rows[0])/unsafe.Sizeof(n)))
}

func random[N int8 | uint8 | int16 | uint16 | float32, T any](r *rand.Rand, count int, low, high float64) []T {
	rows := make([]T, count)
	numbers := flat[N](rows)
	for i := range numbers {
		numbers[i] = N(low + (high-low)*r.Float64())
	}
	return rows
}

// compare runs the same case on each vector set and on plain Go.
func compare[N int16 | int32 | uint8 | float32](t *testing.T, tolerance float64, run func(Set, *rand.Rand) []N) {
	t.Helper()
	if len(vectorSets()) == 0 {
		t.Skip("no vector kernels here")
	}
	for _, set := range vectorSets() {
		for seed := range uint64(5) {
			want, got := run(plainSet(), rand.New(rand.NewPCG(seed, 1))), run(set, rand.New(rand.NewPCG(seed, 1)))
			for i := range want {
				if w, g := float64(want[i]), float64(got[i]); !(math.Abs(w-g) <= tolerance*(1+math.Abs(w))) {
					t.Fatalf("%s, seed %d: value %d is %v, want %v", set.Name, seed, i, g, w)
				}
			}
		}
	}
}

func TestApplyRows(t *testing.T) {
	compare(t, 0, func(k Set, r *rand.Rand) []int16 {
		rows := random[int16, TeacherRow](r, 9, -32768, 32767)
		k.ApplyRows(&rows[8], rows, []uint16{1, 7, 3}[:r.IntN(4)], []uint16{0, 5}[:r.IntN(3)])
		k.ApplyBytes(&rows[8], random[int8, TeacherBytes](r, 9, -128, 127), []uint16{8, 2, 2}[:r.IntN(4)], []uint16{0, 5}[:r.IntN(3)])
		return rows[8][:]
	})
}

func TestMultiplyPairs(t *testing.T) {
	compare(t, 0, func(k Set, r *rand.Rand) []uint8 {
		var products Products
		k.MultiplyPairs(&products, &random[int16, TeacherRow](r, 1, -100, 400)[0], 7+r.IntN(2))
		return products[:]
	})
}

func TestAffine(t *testing.T) {
	compare(t, 0, func(k Set, r *rand.Rand) []int32 {
		outputs := [16]int32{5, -7, 15: 9}
		k.Affine(&outputs, random[uint8, uint8](r, 96, 0, 128), random[int8, AffineGroup](r, 24, -128, 127))
		return outputs[:]
	})
}

func randomPerspectives(r *rand.Rand) []Perspective {
	perspectives := make([]Perspective, 7)
	for i := range perspectives {
		perspectives[i] = Perspective{Start: r.Uint32N(30), Bucketed: uint16(1 + r.IntN(32)), Common: uint16(r.IntN(3) * 9), OutputRow: uint16(r.IntN(3))}
	}
	return perspectives
}

func widen(rows []Shorts) (floats []float32) {
	for _, n := range flat[int16](rows) {
		floats = append(floats, float32(n))
	}
	return floats
}

func TestForward(t *testing.T) {
	compare(t, 1e-5, func(k Set, r *rand.Rand) []float32 {
		outputs, accumulators := make([]float32, 7), make([]Shorts, 7)
		k.Forward(outputs, accumulators, randomPerspectives(r), random[uint16, uint16](r, 80, 0, 20),
			random[int16, Shorts](r, 20, -80, 90), random[int8, Bytes](r, 20, -128, 127), random[float32, Floats](r, 3, 0, 2))
		return slices.Concat(outputs, widen(accumulators))
	})
}

func TestBackward(t *testing.T) {
	compare(t, 1e-5, func(k Set, r *rand.Rand) []float32 {
		slopes, gradients := make([]Shorts, 7), random[float32, Floats](r, 3, 0, 9)
		k.Backward(slopes, random[int16, Shorts](r, 7, 0, One+1), randomPerspectives(r),
			random[float32, float32](r, 7, 0, 30), random[float32, Floats](r, 3, -2, 2), gradients)
		return append(widen(slopes), flat[float32](gradients)...)
	})
}

func TestGather(t *testing.T) {
	compare(t, 0, func(k Set, r *rand.Rand) []float32 {
		gradients := random[float32, Floats](r, 4, -9, 9)
		k.Gather(gradients, random[int16, Shorts](r, 6, -20000, 20000), (&[3 + LookAhead]Use{{0, 2}, {2, 9}, {3, 1}})[:3], random[uint16, uint16](r, 12, 0, 6))
		return flat[float32](gradients)
	})
}

// The vector kernels take an approximate square root.
const rootTolerance = 1e-3

var someAdam = Adam{MeanRate: 0.1, SquareRate: 0.01, Epsilon: 1, Rate: 0.1, Keep: 0.99, Clip: 1.5}

func TestSteps(t *testing.T) {
	compare(t, rootTolerance, func(k Set, r *rand.Rand) []float32 {
		steps, moments, gradients := make([]Floats, 3), random[float32, Moments](r, 3, 0, 9), random[float32, Floats](r, 3, -50, 50)
		k.Steps(steps, moments, gradients, &someAdam)
		return slices.Concat(flat[float32](steps), flat[float32](moments), flat[float32](gradients))
	})
}

func TestUpdate(t *testing.T) {
	compare(t, rootTolerance, func(k Set, r *rand.Rand) []float32 {
		weights, rounded, moments := random[float32, Floats](r, 3, -2, 2), make([]Shorts, 3), random[float32, Moments](r, 3, 0, 9)
		gradients, shared := random[float32, Floats](r, 3, -50, 50), random[float32, Floats](r, 3, -9, 9)
		k.Update(weights, rounded, moments, gradients, shared, random[float32, Floats](r, 3, -0.1, 0.1), &someAdam)
		for row := range weights {
			var want Shorts
			if Round(&want, &weights[row]); rounded[row] != want {
				t.Errorf("%s: row %d is rounded wrongly", k.Name, row)
			}
		}
		return slices.Concat(flat[float32](weights), flat[float32](moments), flat[float32](gradients), flat[float32](shared))
	})
}

func TestUpdateCommon(t *testing.T) {
	adam := someAdam
	adam.Clip = 127.0 / One
	compare(t, rootTolerance, func(k Set, r *rand.Rand) []float32 {
		weights, rounded, moments := random[float32, Floats](r, 4, -0.6, 0.6), make([]Bytes, 4), random[float32, Moments](r, 4, 0, 9)
		gradients, rows := random[float32, Floats](r, 4, -50, 50), []uint16{0, 2, 3}
		k.UpdateCommon(weights, rounded, moments, gradients, rows, &adam)
		for _, row := range rows {
			var want Bytes
			if Round(&want, &weights[row]); rounded[row] != want {
				t.Errorf("%s: row %d is rounded wrongly", k.Name, row)
			}
		}
		return slices.Concat(flat[float32](weights), flat[float32](moments), flat[float32](gradients))
	})
}

// randomMatrix has gaps between its rows.
func randomMatrix(r *rand.Rand, rows, columns int) *Matrix {
	whole := NewMatrix(random[float32, float32](r, rows*(columns+3), -1.5, 1.5), rows, columns+3)
	part := whole.SomeColumns(2, columns)
	return &part
}

func TestMultiply(t *testing.T) {
	compare(t, 1e-5, func(k Set, r *rand.Rand) []float32 {
		sums := randomMatrix(r, 2*BlockRows, 3*BlockColumns)
		k.Multiply(sums, randomMatrix(r, sums.Rows, 5), randomMatrix(r, 5, sums.Columns))
		k.Multiply(sums, randomMatrix(r, 1, sums.Rows).Transposed(), randomMatrix(r, 1, sums.Columns))
		return sums.Data
	})
}

func TestSquaresAndTheirSlopes(t *testing.T) {
	compare(t, 0, func(k Set, r *rand.Rand) []float32 {
		activations, accumulators, perspectives := randomMatrix(r, 4, Columns), random[int16, Shorts](r, 6, 0, One+1), []int32{5, 0, 2}
		k.SCReLU(activations, accumulators, perspectives)
		k.SCReLUSlopes(randomMatrix(r, 4, Columns), accumulators, perspectives)
		return append(widen(accumulators), activations.Data...)
	})
}

func TestOutputsAndTheirSlopes(t *testing.T) {
	compare(t, 1e-6, func(k Set, r *rand.Rand) []float32 {
		outputs, sums := randomMatrix(r, 3, 4*BlockColumns), randomMatrix(r, 3, 2*BlockColumns)
		k.Activate(outputs, sums)
		k.SumSlopes(randomMatrix(r, 3, outputs.Columns), sums)
		return slices.Concat(outputs.Data, sums.Data)
	})
}
