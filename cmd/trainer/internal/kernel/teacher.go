package kernel

// TeacherWidth is the length of one of the teacher's accumulators.
const TeacherWidth = 1024

type (
	// TeacherRow is an accumulator of the teacher, or one input's weights.
	TeacherRow = [TeacherWidth]int16
	// TeacherBytes is one input's weights, where they are small.
	TeacherBytes = [TeacherWidth]int8
	// Products are the activations of one TeacherRow, in the order of ProductSlot.
	Products = [TeacherWidth / 2]uint8
	// AffineGroup holds the weights from four inputs to each of sixteen outputs.
	AffineGroup = [16][4]int8
)

// ProductSlot returns where MultiplyPairs puts the product of values i and i+512.
func ProductSlot(i int) int { return i%(TeacherWidth/4)*2 + i/(TeacherWidth/4) }

func applyRowsGo[T int8 | int16](sum *TeacherRow, rows [][TeacherWidth]T, added, removed []uint16) {
	for _, index := range added {
		for i, weight := range &rows[index] {
			sum[i] += int16(weight)
		}
	}
	for _, index := range removed {
		for i, weight := range &rows[index] {
			sum[i] -= int16(weight)
		}
	}
}

func multiplyPairsGo(products *Products, sum *TeacherRow, bits int) {
	clamp := func(x int16) int { return min(max(int(x), 0), 1<<bits-1) }
	for i := range products {
		products[ProductSlot(i)] = uint8(clamp(sum[i]) * clamp(sum[i+len(products)]) >> (2*bits - 7))
	}
}

func affineGo(outputs *[16]int32, inputs []uint8, weights []AffineGroup) {
	for i, input := range inputs {
		for o := range outputs {
			outputs[o] += int32(input) * int32(weights[i/4][o][i%4])
		}
	}
}
