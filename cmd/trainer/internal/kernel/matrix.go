package kernel

// The kernels for matrices work in blocks of this size.
const (
	BlockRows    = 8
	BlockColumns = 16
)

// Matrix is a window on some floats. Only the left factor of Multiply may have a
// ColumnStep other than 1.
type Matrix struct {
	Data                []float32
	Rows, Columns       int
	RowStep, ColumnStep int
}

// NewMatrix lays a matrix out in data, row by row.
func NewMatrix(data []float32, rows, columns int) Matrix {
	return Matrix{data[:rows*columns], rows, columns, columns, 1}
}

// At finds an element.
func (m *Matrix) At(row, column int) *float32 { return &m.Data[row*m.RowStep+column*m.ColumnStep] }

// Transposed shares m's data.
func (m *Matrix) Transposed() *Matrix {
	return &Matrix{m.Data, m.Columns, m.Rows, m.ColumnStep, m.RowStep}
}

// SomeRows shares m's data.
func (m *Matrix) SomeRows(first, count int) Matrix {
	return Matrix{m.Data[first*m.RowStep:], count, m.Columns, m.RowStep, m.ColumnStep}
}

// SomeColumns shares m's data.
func (m *Matrix) SomeColumns(first, count int) Matrix {
	return Matrix{m.Data[first*m.ColumnStep:], m.Rows, count, m.RowStep, m.ColumnStep}
}

func multiplyGo(sums, left, right *Matrix) {
	for row := range sums.Rows {
		for k := range left.Columns {
			factor, sum := *left.At(row, k), sums.Data[row*sums.RowStep:][:sums.Columns]
			for column, value := range right.Data[k*right.RowStep:][:len(sum)] {
				sum[column] += factor * value
			}
		}
	}
}

func screluGo(activations *Matrix, accumulators []Shorts, perspectives []int32) {
	for row, perspective := range perspectives {
		for c := range Columns {
			a := int32(*At(&accumulators[perspective], c))
			*activations.At(row, c) = float32((a*a+256)>>9) / 128
		}
	}
}

func screluSlopesGo(slopes *Matrix, accumulators []Shorts, perspectives []int32) {
	for row, perspective := range perspectives {
		for c := range Columns {
			a := At(&accumulators[perspective], c)
			*a = round(float32(*a%One) * *slopes.At(row, c))
		}
	}
}

func activateGo(outputs, sums *Matrix) {
	for row := range sums.Rows {
		for unit := range sums.Columns {
			sum := *sums.At(row, unit)
			*outputs.At(row, unit), *outputs.At(row, sums.Columns+unit) = min(max(sum, 0), 1), min(sum*sum, 1)
		}
	}
}

func sumSlopesGo(outputSlopes, sums *Matrix) {
	for row := range sums.Rows {
		for unit := range sums.Columns {
			sum, slope := sums.At(row, unit), float32(0)
			if *sum**sum < 1 {
				if slope = 2 * *sum * *outputSlopes.At(row, sums.Columns+unit); *sum > 0 {
					slope += *outputSlopes.At(row, unit)
				}
			}
			*sum = slope
		}
	}
}
