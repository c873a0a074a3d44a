package kernel

import "math"

const (
	// Columns is how many hidden units the training kernels work on at a time.
	Columns = 128
	// One is an activation of 1, and an input weight of 1, in integers.
	One = 255
	// LookAhead is how many uses early Gather fetches a gradient.
	LookAhead = 4
)

type (
	// Floats holds a value for each column.
	Floats = [Columns]float32
	// Shorts holds a value for each column c at [c%64][c/64], so that a 32-bit
	// lane widens to Floats with a shift and no shuffle.
	Shorts = [Columns / 2][2]int16
	// Bytes is Shorts for small values. It halves what a row takes of the cache.
	Bytes = [Columns / 2][2]int8
)

// Perspective is a position as one side's accumulator takes it.
type Perspective struct {
	// Start is where the perspective's rows begin in a list of all perspectives' rows. Bucketed of
	// them are Shorts, and then Common of them are Bytes.
	Start            uint32
	Bucketed, Common uint16
	// OutputRow picks the output weights.
	OutputRow uint16
}

// Rows returns the perspective's part of the list.
func (v Perspective) Rows(lists []uint16) []uint16 { return lists[v.Start:][:v.Bucketed+v.Common] }

// Use tells how many perspectives use a row, which is never none.
type Use struct{ Row, Count uint16 }

// Moments is the optimiser's memory of one row of weights.
type Moments struct{ Mean, Square Floats }

// Adam holds the settings of one optimiser step.
type Adam struct {
	// MeanRate and SquareRate are the shares of the new gradient in the Moments.
	MeanRate, SquareRate float32
	Epsilon, Rate        float32
	// Keep is what weight decay leaves of a weight, and Clip its largest size.
	Keep, Clip float32
}

// At finds a column in a row.
func At[T int8 | int16](row *[Columns / 2][2]T, column int) *T {
	return &row[column%len(row)][column/len(row)]
}

func round(x float32) int16 { return int16(math.RoundToEven(float64(x))) }

func addRows[T int8 | int16](sum *Shorts, rows [][Columns / 2][2]T, list []uint16) {
	for _, index := range list {
		for i, pair := range &rows[index] {
			sum[i][0] += int16(pair[0])
			sum[i][1] += int16(pair[1])
		}
	}
}

func forwardGo(outputs []float32, accumulators []Shorts, perspectives []Perspective, lists []uint16, bucketed []Shorts, common []Bytes, outputWeights []Floats) {
	for v := range perspectives {
		perspective := &perspectives[v]
		var sum Shorts
		addRows(&sum, bucketed, perspective.Rows(lists)[:perspective.Bucketed])
		addRows(&sum, common, perspective.Rows(lists)[perspective.Bucketed:])
		outputs[v] = 0
		for c, weight := range &outputWeights[perspective.OutputRow] {
			a := min(max(*At(&sum, c), 0), One)
			*At(&accumulators[v], c) = a
			outputs[v] += float32(a) * float32(a) * weight
		}
	}
}

func backwardGo(slopes, accumulators []Shorts, perspectives []Perspective, errors []float32, outputWeights, outputGradients []Floats) {
	for v := range perspectives {
		outputBucket := perspectives[v].OutputRow
		for c, weight := range &outputWeights[outputBucket] {
			a := float32(*At(&accumulators[v], c))
			scaled := a * errors[v]
			outputGradients[outputBucket][c] += scaled * a
			if a == One {
				scaled = 0
			}
			*At(&slopes[v], c) = round(scaled * weight)
		}
	}
}

func gatherGo(gradients []Floats, slopes []Shorts, uses []Use, users []uint16) {
	for _, use := range uses {
		for c := range Columns {
			sum := 0
			for _, user := range users[:use.Count] {
				sum = min(max(sum+int(*At(&slopes[user], c)), math.MinInt16), math.MaxInt16)
			}
			gradients[use.Row][c] += float32(sum)
		}
		users = users[use.Count:]
	}
}

func (a *Adam) step(moments *Moments, c int, gradient float32) float32 {
	moments.Mean[c] += a.MeanRate * (gradient - moments.Mean[c])
	moments.Square[c] += a.SquareRate * (gradient*gradient + a.Epsilon - moments.Square[c])
	return a.Rate * moments.Mean[c] / float32(math.Sqrt(float64(moments.Square[c])))
}

func stepsGo(steps []Floats, moments []Moments, gradients []Floats, adam *Adam) {
	for row := range steps {
		for c, gradient := range &gradients[row] {
			steps[row][c] = adam.step(&moments[row], c, gradient)
		}
		gradients[row] = Floats{}
	}
}

func updateGo(weights []Floats, rounded []Shorts, moments []Moments, gradients, sharedGradients, sharedSteps []Floats, adam *Adam) {
	for row := range weights {
		for c, gradient := range &gradients[row] {
			sharedGradients[row][c] += gradient
			weight := weights[row][c]*adam.Keep - adam.step(&moments[row], c, gradient) - sharedSteps[row][c]
			weights[row][c] = min(max(weight, -adam.Clip), adam.Clip)
		}
		gradients[row] = Floats{}
		Round(&rounded[row], &weights[row])
	}
}

func updateCommonGo(weights []Floats, rounded []Bytes, moments []Moments, gradients []Floats, rows []uint16, adam *Adam) {
	for _, row := range rows {
		for c, gradient := range &gradients[row] {
			weight := weights[row][c]*adam.Keep - adam.step(&moments[row], c, gradient)
			weights[row][c] = min(max(weight, -adam.Clip), adam.Clip)
		}
		gradients[row] = Floats{}
		Round(&rounded[row], &weights[row])
	}
}

// Round writes weights as the integers that Forward reads.
func Round[T int8 | int16](rounded *[Columns / 2][2]T, weights *Floats) {
	for c, weight := range weights {
		*At(rounded, c) = T(round(weight * One))
	}
}
