package review

import (
	"fmt"
	"math"

	"halftwist/cmd/internal/tactics"
	"halftwist/cmd/internal/theory"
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

// Lichess marks a mate that is lost or allowed more mildly if one side is 7 or 10
// pawns up without it. These are about our chances where Stockfish shows such leads.
const clearLead, crushingLead = 0.85, 0.91

// shortMate is the longest, in moves, that is marked so. Whether a brief search sees a
// longer one before a move and not after it is mostly luck.
const shortMate = 3

// humanSpread stretches the engine's curve of expected results, since people
// convert an advantage less surely than it does.
const humanSpread = 2.0

// Chances maps a score to winning chances, from -1 to 1. It goes by the engine's
// own unit, which means the same on every board as centipawns do not.
func Chances(score search.Score) float64 {
	return math.Tanh(float64(score) / (2 * humanSpread * eval.Scale))
}

// finding is what is known of one position of the main line.
type finding struct {
	// Line is the best one. It is empty if the game is over.
	search.Line
	// ruling is nil unless endgame tables cover the position and a move was played in it.
	ruling *ruling
}

// lineAfter is the line that starts with m and goes on with the best reply.
func lineAfter(m position.Move, reply search.Line) search.Line {
	line := search.Line{Score: -reply.Score, Centipawns: -reply.Centipawns, PV: append([]position.Move{m}, reply.PV...)}
	if _, isMate := line.Score.Mate(); isMate {
		line.Score -= max(-1, min(line.Score, 1)) // the mate is one ply further off
	}
	return line
}

// mates is the length of a mate that the mover gives, or less than 0 for one that it
// suffers, or 0.
func mates(line search.Line) int {
	moves, _ := line.Score.Mate()
	return moves
}

// weigh returns the chances that a line loses against the best, and the mark for that.
func weigh(played search.Line, best finding) (loss float64, mark pgn.Mark) {
	if played.PV[0] == position.NoMove || len(best.PV) == 0 || played.PV[0] == best.PV[0] {
		return 0, 0
	}
	before, after := Chances(best.Score), Chances(played.Score)
	loss = max(before-after, 0)
	switch {
	case best.ruling != nil && best.ruling.played < best.ruling.best:
		return 2 * (best.ruling.best.Points() - best.ruling.played.Points()), pgn.Blunder
	case best.ruling != nil:
		return 0, 0
	case isShort(mates(best.Line)) && (!played.Score.Decisive() || played.Score < 0):
		return loss, mateMark(after)
	case isShort(-mates(played)) && (!best.Score.Decisive() || best.Score > 0):
		return loss, mateMark(-before)
	case loss >= blunderLoss:
		return loss, pgn.Blunder
	case loss >= mistakeLoss:
		return loss, pgn.Mistake
	case loss >= inaccuracyLoss:
		return loss, pgn.Dubious
	}
	return loss, 0
}

func isShort(mate int) bool { return mate > 0 && mate <= shortMate }

// mateMark judges a move that makes the difference between a mate and the winner's lead.
func mateMark(lead float64) pgn.Mark {
	switch {
	case lead >= crushingLead:
		return pgn.Dubious
	case lead > clearLead:
		return pgn.Mistake
	}
	return pgn.Blunder
}

// judge compares a move with the best one. reply is the best line after it.
func judge(pos position.Position, m position.Move, best finding, reply search.Line) Move {
	side := pos.State().Turn
	v := Move{
		Side: side, Move: m, Best: best.Line, Played: lineAfter(m, reply),
		Before: formatEval(best.Line, side), After: formatEval(reply, side.Other()),
	}
	v.Loss, v.Mark = weigh(v.Played, best)
	if v.Accuracy = accuracy(v.Loss); v.Mark == 0 {
		return v
	}
	reason := tactics.Explain(pos, v.Played, v.Best, math.MaxInt)
	v.Name, v.Allowed, v.Missed = theory.Numbered(pos, v.Played.PV[:1]), reason.Allowed, reason.Missed
	v.punishment, v.chance = reason.Punishment(), reason.Chance()
	if v.Remark = reason.Words(tactics.Onlooker(side)); best.ruling != nil {
		v.Remark = best.ruling.String() + "; " + v.Remark
	}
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
