package train

import "halftwist/cmd/trainer/internal/kernel"

const (
	// clip keeps output weights within what the engine's kernels can multiply.
	clip = 1.98
	// inputClip keeps a sum of 32 rows within 16 bits.
	inputClip = 3.96
	// commonClip keeps a common row's weights within 8 bits.
	commonClip  = 127.0 / kernel.One
	weightDecay = 0.04
	meanRate    = 0.1
	squareRate  = 0.002
	// epsilon is the square of the smallest gradient that earns a full step. Slopes
	// are whole numbers, so anything less is nothing.
	epsilon     = 1
	warmupSteps = 200
	// A king bucket sees only a part of each batch, so its own steps are noisier than the shared ones.
	bucketRateShare = 0.5
	// A layer stack's weights are larger than the inputs', and its slopes are not whole numbers.
	layerRateFactor, layerEpsilon = 5, 1e-4
	// For the last part of a run the output weights stay rounded as the engine
	// will have them, and the other weights make up for it.
	fixedOutputsShare = 0.04
)

// pace is how fast one step learns.
type pace struct {
	kingBuckets, shared, common, outputWeights, layers kernel.Adam
	outputsFixed                                       bool
}

// newPace returns the pace of a step, counted from 0. The rate warms up, and
// then falls in a straight line to zero.
func newPace(peakRate float64, step, steps int64) *pace {
	left := float64(steps-step) / float64(steps)
	rate := peakRate * left * min(float64(step+1)/float64(min(warmupSteps, steps/10+1)), 1)
	shared := kernel.Adam{
		// At first the moments are plain averages, so they need no correction.
		MeanRate:   max(meanRate, 1/float32(step+1)),
		SquareRate: max(squareRate, 1/float32(step+1)),
		Epsilon:    epsilon,
		Rate:       float32(rate),
		Keep:       float32(1 - rate*weightDecay),
		Clip:       inputClip,
	}
	kingBuckets, common, layers := shared, shared, shared
	kingBuckets.Rate *= bucketRateShare
	layers.Rate, layers.Epsilon = layerRateFactor*shared.Rate, layerEpsilon
	common.Clip = commonClip
	return &pace{kingBuckets, shared, common, shared, layers, left < fixedOutputsShare}
}

// fixInputs lets only the output weights learn.
func (p *pace) fixInputs() {
	for _, a := range []*kernel.Adam{&p.kingBuckets, &p.shared, &p.common} {
		a.Rate, a.Keep = 0, 1
	}
}
