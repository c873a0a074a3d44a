package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPublishedVectors(t *testing.T) {
	for _, test := range []struct {
		counts     []int
		elo0, elo1 float64
		want       [7]float64 // Elo and error, nElo and error, LOS %, normalized and logistic LLR
	}{
		{[]int{34, 54, 63, 64, 75}, 0, 5, [7]float64{55.58, 27.65, 57.94, 28.28, 100, 1.30, 1.34}},
		{[]int{332, 433, 498, 333, 334}, 0, 5, [7]float64{-8.64, 10.33, -9.17, 10.96, 5.05, -1.86, -2.00}},
		{[]int{365, 16618, 36229, 16974, 390}, 0, 2, [7]float64{1.00, 0.92, 1.96, 1.81, 98.31, 2.25, -0.01}},
		{[]int{223, 9863, 21279, 10037, 246}, 0.5, 2.5, [7]float64{0.92, 1.21, 1.79, 2.36, 93.20, 0.41, -3.07}},
	} {
		// The same pairs on a scale of quarter points must give the same figures.
		quarters := make([]int, 9)
		for i, count := range test.counts {
			quarters[2*i] = count
		}
		for _, counts := range [][]int{test.counts, quarters} {
			sample := Sample{Counts: counts, Games: 2}
			e := sample.Estimate()
			got := [7]float64{
				e.Elo, e.EloError, e.NElo, e.NEloError, 100 * e.LOS,
				SPRT{Elo0: test.elo0, Elo1: test.elo1}.LLR(sample),
				SPRT{Elo0: test.elo0, Elo1: test.elo1, Model: Logistic}.LLR(sample),
			}
			for i := range got {
				if !(math.Abs(got[i]-test.want[i]) <= 0.01) {
					t.Errorf("%v: got %.3f, want %.2f", counts, got, test.want)
					break
				}
			}
		}
	}
}

func TestLLROfOtherSamples(t *testing.T) {
	for _, test := range []struct {
		sample Sample
		sprt   SPRT
		want   float64
	}{
		{Sample{[]int{0, 0, 0, 0, 5550}, 2}, SPRT{Elo1: 5}, 111.80},
		{Sample{[]int{0, 0, 0, 0, 0}, 2}, SPRT{Elo1: 5}, 0},
		{Sample{[]int{0, 9, 3}, 1}, SPRT{Elo1: 5, Model: Bayesian}, 0},
		{Sample{[]int{68526, 128429, 68965}, 1}, SPRT{Elo1: 2, Model: Bayesian}, -1.26},
		{Sample{[]int{36027, 68692, 36433}, 1}, SPRT{Elo1: 2}, 0.92},
	} {
		if got := test.sprt.LLR(test.sample); !(math.Abs(got-test.want) <= 0.01) {
			t.Errorf("%v: got %.3f, want %.2f", test.sample, got, test.want)
		}
	}
}

func TestLLRIsAlwaysFinite(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		sample := Sample{Counts: make([]int, []int{3, 5, 9}[random.IntN(3)]), Games: 1 + random.IntN(2)}
		for range 1 + random.IntN(3) {
			sample.Counts[random.IntN(len(sample.Counts))] += 1 << random.IntN(24)
		}
		elo0 := (2*random.Float64() - 1) * MaxElo
		sprt := SPRT{Elo0: elo0, Elo1: elo0 + (MaxElo-elo0)*random.Float64(), Model: Model(random.IntN(2))}
		if llr := sprt.LLR(sample); math.IsNaN(llr) || math.IsInf(llr, 0) {
			t.Fatalf("%+v on %v: %v", sprt, sample, llr)
		}
	}
}

func TestAWideIntervalIsUnbounded(t *testing.T) {
	if e := (Sample{[]int{0, 0, 1, 0, 3}, 2}).Estimate(); !math.IsInf(e.EloError, 1) || math.Abs(e.Elo-338.04) > 0.01 {
		t.Errorf("got %+v", e)
	}
}

// tilt returns a distribution shaped like base whose true strength is difference.
// It uses the definitions of Elo alone, and none of the fitting under test.
func tilt(base distribution, model Model, difference float64) distribution {
	d := make(distribution, len(base))
	for low, high := -5.0, 5.0; high-low > 1e-9; {
		slope, total := (low+high)/2, 0.0
		for i, p := range base {
			d[i] = p * math.Exp(slope*base.score(i))
			total += d[i]
		}
		for i := range d {
			d[i] /= total
		}
		mean, variance := d.moments()
		strength := elo(mean)
		if model == Normalized {
			strength = normalizedScale * (mean - 0.5) / math.Sqrt(2*variance)
		}
		if strength < difference {
			low = slope
		} else {
			high = slope
		}
	}
	return d
}

func simulate(sprt SPRT, truth distribution, random *rand.Rand) Verdict {
	sample := Sample{Counts: make([]int, len(truth)), Games: 2}
	for {
		outcome := 0
		for u := random.Float64() - truth[0]; u > 0 && outcome < len(truth)-1; u -= truth[outcome] {
			outcome++
		}
		sample.Counts[outcome]++
		if verdict := sprt.Verdict(sprt.LLR(sample)); verdict != Undecided {
			return verdict
		}
	}
}

func TestSimulatedTestsKeepTheirErrorRates(t *testing.T) {
	const runs, rate = 400, 0.05
	for name, base := range map[string]distribution{
		"halves":   {0.05, 0.24, 0.42, 0.24, 0.05},
		"quarters": {0.04, 0.05, 0.13, 0.12, 0.32, 0.12, 0.13, 0.05, 0.04},
	} {
		for _, sprt := range []SPRT{{0, 70, rate, rate, Normalized}, {0, 40, rate, rate, Logistic}} {
			for wrong, difference := range map[Verdict]float64{AcceptH1: sprt.Elo0, AcceptH0: sprt.Elo1} {
				random := rand.New(rand.NewPCG(5, uint64(wrong)))
				truth, mistakes := tilt(base, sprt.Model, difference), 0
				for range runs {
					if simulate(sprt, truth, random) == wrong {
						mistakes++
					}
				}
				t.Logf("%s, model %d, true Elo %v: %d wrong of %d", name, sprt.Model, difference, mistakes, runs)
				if got := float64(mistakes) / runs; math.Abs(got-rate) > 3*math.Sqrt(rate*(1-rate)/runs) {
					t.Errorf("%s, model %d, true Elo %v: error rate %.3f", name, sprt.Model, difference, got)
				}
			}
		}
	}
}

// Cute Chess turns its bounds from ordinary Elo into BayesElo. The figures are by its formula.
func TestCuteChessBoundsAreTheLogisticModels(t *testing.T) {
	test := SPRT{Elo0: 0, Elo1: 5, Model: Logistic}
	for want, counts := range map[float64][]int{2.004: {1100, 2700, 1200}, 1.971: {143, 202, 235}, -11.456: {5050, 20000, 5000}} {
		if got := test.LLR(Sample{Counts: counts, Games: 1}); math.Abs(got/want-1) > 0.02 {
			t.Errorf("%v: got %.3f, want %.3f", counts, got, want)
		}
	}
}
