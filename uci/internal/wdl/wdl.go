package wdl

import "math"

// Model gives the chance of a win as 1/(1+exp((margin-score)/spread)), and that
// of a loss likewise from the opponent's score.
type Model struct {
	// Margin is the score, in centipawns, that wins half of the games.
	Margin Curve
	// Spread is how slowly the chance rises with the score.
	Spread Curve
	// Games is how many games the model was fitted to.
	Games int
}

// Curve is a positive value that depends on how full the board is. It holds the
// values for an empty, a half-full and a full board.
type Curve [3]float64

func (c Curve) at(fullness float64) float64 {
	along := 2 * min(max(fullness, 0), 1)
	i := min(int(along), 1)
	return c[i] * math.Pow(c[i+1]/c[i], along-float64(i))
}

// For returns the model of a variant. One that has none uses that of chess.
func For(variant string) Model {
	models := Fitted()
	if model, found := models[variant]; found {
		return model
	}
	return models["chess"]
}

func (m Model) chances(centipawns, fullness float64) (win, loss float64) {
	margin, spread := m.Margin.at(fullness), m.Spread.at(fullness)
	return 1 / (1 + math.Exp((margin-centipawns)/spread)), 1 / (1 + math.Exp((margin+centipawns)/spread))
}

// PerMille returns the mover's chances, which add up to 1000. Fullness is the
// share of the starting pieces that are still on the board.
func (m Model) PerMille(centipawns int, fullness float64) (win, draw, loss int) {
	w, l := m.chances(float64(centipawns), fullness)
	win = int(math.Round(1000 * w))
	loss = min(int(math.Round(1000*l)), 1000-win)
	return win, 1000 - win - loss, loss
}
