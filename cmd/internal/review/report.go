package review

import (
	"cmp"
	"slices"

	"halftwist/cmd/internal/theory"
	"halftwist/position"
	"halftwist/position/pgn"
)

const mostTurningPoints = 3

// Report sums up a game.
type Report struct {
	// Players is indexed by colour.
	Players [2]Player `json:"players"`
	// TurningPoints are the costliest mistakes and blunders, in the order of play.
	TurningPoints []TurningPoint `json:"turningPoints"`
	// Opening is what theory says of the game.
	Opening theory.Opening `json:"opening"`
	// Moves has every move of the main line.
	Moves []Move `json:"moves"`
}

// Player is how well one side played.
type Player struct {
	Moves int `json:"moves"`
	// Accuracy is from 0 to 100, and means nothing without Moves.
	Accuracy     float64 `json:"accuracy"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
}

// TurningPoint is a move that cost much.
type TurningPoint struct {
	// Ply counts from 1.
	Ply int `json:"ply"`
	// Move is written as "12... Nf6??".
	Move string `json:"move"`
	// Before and After are evaluations from White's side.
	Before string `json:"before"`
	After  string `json:"after"`
	Remark string `json:"remark"`

	loss float64
}

func summarise(moves []Move) Report {
	report := Report{TurningPoints: []TurningPoint{}, Moves: moves}
	for _, v := range moves {
		if v.Move == position.NoMove {
			continue
		}
		player := &report.Players[v.Side]
		player.Moves++
		switch v.Mark {
		case pgn.Dubious:
			player.Inaccuracies++
		case pgn.Mistake:
			player.Mistakes++
		case pgn.Blunder:
			player.Blunders++
		}
		if v.Loss >= mistakeLoss {
			report.TurningPoints = append(report.TurningPoints, TurningPoint{v.Ply, v.Name + v.Mark.String(), v.Before, v.After, v.Remark, v.Loss})
		}
	}
	setVolatility(moves)
	for side := range report.Players {
		report.Players[side].Accuracy = Accuracy(slices.DeleteFunc(slices.Clone(moves), func(v Move) bool { return v.Side != position.Color(side) }))
	}
	points := report.TurningPoints
	slices.SortStableFunc(points, func(a, b TurningPoint) int { return cmp.Compare(b.loss, a.loss) })
	report.TurningPoints = points[:min(len(points), mostTurningPoints)]
	slices.SortFunc(report.TurningPoints, func(a, b TurningPoint) int { return a.Ply - b.Ply })
	return report
}
