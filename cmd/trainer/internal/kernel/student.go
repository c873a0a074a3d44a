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

// View is one side's view of a position.
type View struct {
	// Start is where the view's rows begin in a list of all views' rows. Bucketed of
	// them are Shorts, and then Common of them are Bytes.
	Start            uint32
	Bucketed, Common uint16
	// Head picks the output weights.
	Head uint16
}

// Rows returns the view's part of the list.
func (v View) Rows(lists []uint16) []uint16 { return lists[v.Start:][:v.Bucketed+v.Common] }

// Use tells how many views use a row, which is never none.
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

func forwardGo(outputs []float32, activations []Shorts, views []View, lists []uint16, zoned []Shorts, common []Bytes, heads []Floats) {
	for v := range views {
		view := &views[v]
		var sum Shorts
		addRows(&sum, zoned, view.Rows(lists)[:view.Bucketed])
		addRows(&sum, common, view.Rows(lists)[view.Bucketed:])
		outputs[v] = 0
		for c, weight := range &heads[view.Head] {
			a := min(max(*At(&sum, c), 0), One)
			*At(&activations[v], c) = a
			outputs[v] += float32(a) * float32(a) * weight
		}
	}
}

func backwardGo(slopes, activations []Shorts, views []View, errors []float32, heads, headGradients []Floats) {
	for v := range views {
		head := views[v].Head
		for c, weight := range &heads[head] {
			a := float32(*At(&activations[v], c))
			scaled := a * errors[v]
			headGradients[head][c] += scaled * a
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
