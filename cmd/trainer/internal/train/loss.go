package train

import (
	"math"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval"
)

// The loss is the squared difference of expected points. That is blind among
// won positions, so a little of the same loss on a curve four times as wide is
// added to it.
const wideWeight = 0.5

// sigmoids returns the expected point of x, in units of eval.Scale, and of x/4.
func sigmoids(x float64) (narrow, wide float64) {
	quarter := math.Exp(-min(max(x, -40), 40) / 4)
	half := quarter * quarter
	return 1 / (1 + half*half), 1 / (1 + quarter)
}

// A network misjudges the positions of one game alike. So each miss counts only by
// how far it lies from a forecast: what is left of the last forecast, and a share of
// the last miss. Otherwise a game would teach its one lesson a hundred times over.
const forecastLeft, missShare = 0.72, 0.21

// judge finds the loss of some outputs, and its slopes.
type judge struct {
	// resultWeight is the share of a known result in the target.
	resultWeight float64
	// The curves are the narrow one and the wide one.
	curves [2]struct{ misses, steepness []float64 }
	slopes []float64
}

// assess returns the summed narrow loss, with each miss counted in full, and the
// slope for each output. The slopes are valid until the next call.
func (j *judge) assess(records *dataset.Records, outputs []float32) (loss float64, slopes []float64) {
	narrow, wide := &j.curves[0], &j.curves[1]
	narrow.misses, narrow.steepness, wide.misses, wide.steepness = narrow.misses[:0], narrow.steepness[:0], wide.misses[:0], wide.steepness[:0]
	for i, output := range outputs {
		record := records.At(i)
		points, widePoints := sigmoids(float64(output))
		target, wideTarget := sigmoids(float64(record.Score()) / eval.Scale)
		if share, known := record.Result(); known {
			target += j.resultWeight * (share.Points() - target)
		}
		loss += (points - target) * (points - target)
		narrow.misses, narrow.steepness = append(narrow.misses, points-target), append(narrow.steepness, points*(1-points))
		wide.misses, wide.steepness = append(wide.misses, widePoints-wideTarget), append(wide.steepness, wideWeight/4*widePoints*(1-widePoints))
	}
	discount(records, narrow.misses)
	discount(records, wide.misses)
	j.slopes = resize(j.slopes, len(outputs))
	for i := range j.slopes {
		j.slopes[i] = narrow.misses[i]*narrow.steepness[i] + wide.misses[i]*wide.steepness[i]
	}
	return loss, j.slopes
}

// discount replaces each miss by the slope, for it, of half the summed squares of
// all misses less their forecasts.
func discount(records *dataset.Records, misses []float64) {
	forecast := 0.0
	for i, miss := range misses {
		forecast *= carriedTo(records, i)
		misses[i], forecast = miss-forecast, forecastLeft*forecast+missShare*miss
	}
	later := 0.0
	for i, surprise := range slices.Backward(misses) {
		misses[i], later = surprise-missShare*later, carriedTo(records, i)*(surprise+forecastLeft*later)
	}
}

// carriedTo returns the factor that turns a score of the record before i into one of record i.
func carriedTo(records *dataset.Records, i int) float64 {
	if link := records.At(i).Link(); i%dataset.BlockRecords != 0 && link <= dataset.OtherMover {
		return [...]float64{dataset.SameMover: 1, dataset.OtherMover: -1}[link]
	}
	return 0
}
