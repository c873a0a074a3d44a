package referee

import (
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
	"halftwist/uci/client"
)

// adjudicator ends games early by the engines' scores, as fastchess does.
type adjudicator struct {
	rules settings.Adjudication
	plies int
	// level and lopsided count plies in a row, and losing each side's moves.
	level, lopsided int
	losing          [2]int
}

// judge takes the state after an engine's move and its score for that move. It
// returns the mover's share, if the game is to end.
func (a *adjudicator) judge(state *position.State, score client.Score) (share position.Share, ends bool) {
	mover := state.Turn.Other()
	isMate, isCentipawns := score.Unit == client.Mate, score.Unit == client.Centipawns
	if state.HalfmoveClock == 0 {
		a.level = 0
	}
	a.plies++
	extend(&a.level, isCentipawns && max(score.Value, -score.Value) <= a.rules.DrawScore)
	extend(&a.losing[mover], isMate && score.Value < 0 || isCentipawns && score.Value <= -a.rules.ResignScore)
	extend(&a.lopsided, isMate || isCentipawns && max(score.Value, -score.Value) >= a.rules.ResignScore)

	hopeless := a.losing[mover]
	if a.rules.TwoSided {
		hopeless = a.lopsided / 2
	}
	if reached(hopeless, a.rules.ResignMoves) && score.Value < 0 {
		return position.Loss, true
	}
	whateverTheScores := a.rules.DrawMoves == 0 && a.rules.DrawAfter > 0
	drawn := (whateverTheScores || reached(a.level/2, a.rules.DrawMoves)) && state.MoveNumber() > a.rules.DrawAfter
	return position.Draw, drawn || reached(a.plies/2, a.rules.MaxMoves)
}

func extend(run *int, holds bool) {
	if *run++; !holds {
		*run = 0
	}
}

func reached(count, limit int) bool { return limit > 0 && count >= limit }
