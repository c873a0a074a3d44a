package review

import (
	"math"
	"testing"

	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

func TestMarksForMatesAreLichesss(t *testing.T) {
	const level, ahead, crushing = 0, 2200, 4000
	mate := search.MateIn
	for _, c := range []struct {
		best, played search.Score
		want         pgn.Mark
	}{
		{mate(1), mate(9), 0}, {mate(-9), mate(-1), 0}, {mate(2), mate(-2), pgn.Blunder},
		{mate(3), crushing, pgn.Dubious}, {mate(9), crushing, 0}, {mate(1), ahead, pgn.Mistake}, {mate(3), level, pgn.Blunder},
		{-crushing, mate(-1), pgn.Dubious}, {-ahead, mate(-3), pgn.Mistake}, {level, mate(-9), pgn.Blunder},
	} {
		played, best := search.Line{Score: c.played, PV: []position.Move{1}}, search.Line{Score: c.best, PV: []position.Move{2}}
		if _, got := weigh(played, finding{Line: best}); got != c.want {
			t.Errorf("from %d to %d: %v, want %v", c.best, c.played, got, c.want)
		}
	}
}

func TestAccuracyIsLichesss(t *testing.T) {
	for points, want := range map[float64]float64{0: 100, 0.2: 100, 5: 80.8, 20: 41.0, 60: 5.4, 100: 0} {
		if got := accuracy(points / pointsPerChance); math.Abs(got-want) > 0.05 {
			t.Errorf("a loss of %v points: %v, want %v", points, got, want)
		}
	}
	// White's second move loses all of its 50 points, and has 24 times the weight of its first.
	moves := []Move{
		{Move: 1, Accuracy: 100}, {Move: 1, Side: position.Black, Accuracy: 100},
		{Move: 1, Accuracy: 10, Played: search.Line{Score: search.MateIn(-1)}},
	}
	want := ((0.5*100+12*10)/12.5 + 2/(1.0/100+1.0/10)) / 2
	if got := summarise(moves).Players; math.Abs(got[position.White].Accuracy-want) > 1e-9 || got[position.Black].Accuracy != 100 {
		t.Errorf("got %v, want %v and 100", got, want)
	}
}
