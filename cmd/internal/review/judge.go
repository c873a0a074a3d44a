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

// verdict is what the review makes of one move.
type verdict struct {
	mover position.Color
	// passed is whether the move was a pass, which is not judged.
	passed bool
	// before and after are the evaluations round the move, from White's side.
	before, after string
	loss          float64
	// mark is 0 for a sound move, which has none of the fields below.
	mark   pgn.Mark
	name   string // such as "12... Nf6"
	remark string
	better []position.Move
}

// judge compares a move with the best one. reply is the best line after it.
func judge(pos position.Position, m position.Move, best, reply search.Line) verdict {
	state := pos.State()
	v := verdict{
		mover: state.Turn, passed: m == position.NoMove,
		before: formatEval(best, state.Turn), after: formatEval(reply, state.Turn.Other()),
	}
	if v.passed || best.PV[0] == m {
		return v
	}
	played := search.Line{Score: -reply.Score, Centipawns: -reply.Centipawns, PV: append([]position.Move{m}, reply.PV...)}
	if _, isMate := played.Score.Mate(); isMate {
		played.Score -= max(-1, min(played.Score, 1)) // the mate is one ply further off
	}
	v.loss = max(Chances(best.Score)-Chances(played.Score), 0)
	switch {
	case v.loss >= blunderLoss:
		v.mark = pgn.Blunder
	case v.loss >= mistakeLoss:
		v.mark = pgn.Mistake
	case v.loss >= inaccuracyLoss, game.IsShortMate(best) && !played.Score.Decisive():
		v.mark = pgn.Dubious
	default:
		return v
	}
	v.name = fmt.Sprintf("%d%s %s", state.MoveNumber(), [...]string{".", "..."}[state.Turn], position.FormatSAN(pos, m))
	v.remark, v.better = game.Criticise(pos, played, best), best.PV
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
