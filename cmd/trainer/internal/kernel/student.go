package kernel

import "math"

const (
	// Columns is how many hidden units the training kernels work on at a time.
	Columns = 128
	// One is an activation of 1, and an input weight of 1, in integers.
	One = 255
)

type (
	// Floats holds a value for each column.
	Floats = [Columns]float32
	// Shorts holds a value for each column c at [c%64][c/64], so that a 32-bit
	// lane widens to Floats with a shift and no shuffle.
	Shorts = [Columns / 2][2]int16
)

// View is one side's view of a position.
type View struct {
	// Rows lists the view's inputs; Count of them are in use, and never none.
	Rows  [32]uint16
	Count uint16
	// Head picks the output weights.
	Head uint16
}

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
func At(row *Shorts, column int) *int16 { return &row[column%len(row)][column/len(row)] }

func round(x float32) int16 { return int16(math.RoundToEven(float64(x))) }

func forwardGo(outputs []float32, activations []Shorts, views []View, rows []Shorts, heads []Floats) {
	for v := range views {
		view := &views[v]
		var sum Shorts
		for _, index := range view.Rows[:view.Count] {
			for i, pair := range &rows[index] {
				sum[i][0] += pair[0]
				sum[i][1] += pair[1]
			}
		}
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

func gatherGo(gradients []Floats, slopes []Shorts, counts, users []uint16) {
	for row, count := range counts {
		for c := range Columns {
			sum := 0
			for _, user := range users[:count] {
				sum = min(max(sum+int(*At(&slopes[user], c)), math.MinInt16), math.MaxInt16)
			}
			gradients[row][c] += float32(sum)
		}
		users = users[count:]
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

// Round writes weights as the integers that Forward reads.
func Round(rounded *Shorts, weights *Floats) {
	for c, weight := range weights {
		*At(rounded, c) = round(weight * One)
	}
}
