package wdl

import (
	"math"
	"math/rand/v2"
	"testing"

	"halftwist/position"
)

func TestChancesAreSymmetricAndRiseWithTheScore(t *testing.T) {
	for _, variant := range []string{"chess", "chess960", "mobius"} {
		for _, fullness := range []float64{0.05, 0.5, 1, 1.5} {
			model, previous := For(variant), 0
			for score := -20000; score <= 20000; score += 25 {
				win, draw, loss := model.PerMille(score, fullness)
				_, _, mirrored := model.PerMille(-score, fullness)
				if win+draw+loss != 1000 || draw < 0 || win < previous || win != mirrored {
					t.Fatalf("%s, %d cp, %v full: %d %d %d", variant, score, fullness, win, draw, loss)
				}
				previous = win
			}
			if previous != 1000 {
				t.Errorf("%s: a table win is won %d times in 1000", variant, previous)
			}
		}
	}
}

func TestFitRecoversAKnownModel(t *testing.T) {
	truth := Model{Margin: Curve{240, 180, 120}, Spread: Curve{40, 70, 110}}
	random, samples := rand.New(rand.NewPCG(1, 2)), Samples{}
	for range 100_000 {
		at := Situation{40*random.IntN(21) - 400, float64(random.IntN(5)) / 4}
		win, loss := truth.chances(float64(at.Centipawns), at.Fullness)
		switch roll := random.Float64(); {
		case roll < win:
			samples.Add(at, position.Win)
		case roll < win+loss:
			samples.Add(at, position.Loss)
		default:
			samples.Add(at, position.Draw)
		}
	}
	fitted := samples.Fit()
	for i := range truth.Margin {
		if math.Abs(fitted.Margin[i]/truth.Margin[i]-1) > 0.1 || math.Abs(fitted.Spread[i]/truth.Spread[i]-1) > 0.1 {
			t.Fatalf("fitted %+v to games of %+v", fitted, truth)
		}
	}
}

func TestThreeQuartersIsHalfAWin(t *testing.T) {
	samples := Samples{}
	samples.Add(Situation{}, position.ThreeQuarters)
	if got := samples[Situation{}]; got != (Tally{Wins: 0.5, Draws: 0.5}) {
		t.Errorf("%+v", got)
	}
}
