package review

import (
	"fmt"
	"math"

	"halftwist/cmd/internal/game"
	"halftwist/eval"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
)

// The losses of winning chances that earn each mark, which are Lichess's.
const (
	inaccuracyLoss = 0.1
	mistakeLoss    = 0.2
	blunderLoss    = 0.3
)

// humanSpread stretches the engine's curve of expected results, since people
// convert an advantage less surely than it does.
const humanSpread = 2.0

// Chances maps a score to winning chances, from -1 to 1. It goes by the engine's
// own unit, which means the same on every board as centipawns do not.
func Chances(score search.Score) float64 {
	return math.Tanh(float64(score) / (2 * humanSpread * eval.Scale))
}

// judge compares a move with the best one. reply is the best line after it.
func judge(pos position.Position, m position.Move, best, reply search.Line) Move {
	state := pos.State()
	v := Move{
		Side: state.Turn, Move: m, Best: best, Played: best, Accuracy: 100,
		Before: formatEval(best, state.Turn), After: formatEval(reply, state.Turn.Other()),
	}
	if m == position.NoMove || best.PV[0] == m {
		return v
	}
	played := search.Line{Score: -reply.Score, Centipawns: -reply.Centipawns, PV: append([]position.Move{m}, reply.PV...)}
	if _, isMate := played.Score.Mate(); isMate {
		played.Score -= max(-1, min(played.Score, 1)) // the mate is one ply further off
	}
	v.Loss = max(Chances(best.Score)-Chances(played.Score), 0)
	v.Played, v.Accuracy = played, accuracy(v.Loss)
	switch {
	case v.Loss >= blunderLoss:
		v.Mark = pgn.Blunder
	case v.Loss >= mistakeLoss:
		v.Mark = pgn.Mistake
	case v.Loss >= inaccuracyLoss, game.IsShortMate(best) && !played.Score.Decisive():
		v.Mark = pgn.Dubious
	default:
		return v
	}
	v.Name = fmt.Sprintf("%d%s %s", state.MoveNumber(), [...]string{".", "..."}[state.Turn], position.FormatSAN(pos, m))
	v.Remark = game.Criticise(pos, played, best)
	return v
}

// formatEval writes a side's score from White's, as [%eval] has it.
func formatEval(line search.Line, side position.Color) string {
	sign := 1 - 2*int(side)
	if moves, isMate := line.Score.Mate(); isMate {
		return fmt.Sprintf("#%d", sign*moves)
	}
	return fmt.Sprintf("%.2f", float64(sign*line.Centipawns)/100)
}
