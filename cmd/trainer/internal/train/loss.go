package train

import (
	"math"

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

// judge returns the narrow loss of an output, and the whole loss's slope. A known
// result makes up resultWeight of the target.
func judge(output float64, record dataset.Record, resultWeight float64) (loss, slope float64) {
	narrow, wide := sigmoids(output)
	target, wideTarget := sigmoids(float64(record.Score()) / eval.Scale)
	if share, known := record.Result(); known {
		target += resultWeight * (share.Points() - target)
	}
	miss := narrow - target
	return miss * miss, miss*narrow*(1-narrow) + wideWeight/4*(wide-wideTarget)*wide*(1-wide)
}
