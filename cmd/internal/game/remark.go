package game

import (
	"context"

	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/search"
)

const (
	remarkNodes = 30_000
	// remarkable is the difference between two moves, in centipawns, that is worth
	// a word, and decided the advantage past which only a mate is.
	remarkable = 150
	decided    = 900
	// visibleMate is the longest mate, in moves, that a player might have seen.
	visibleMate = 3
)

// Remark comments on the legal move m, speaking as the opponent of the player who
// made it. It returns "" for most moves: it speaks only when the search finds a
// clear mistake, or that m was the one good move.
func (e *Engine) Remark(ctx context.Context, before position.Position, m position.Move) string {
	choices, err := e.search(ctx, before, search.Limits{Nodes: remarkNodes, MultiPV: 2})
	if err != nil || len(choices.Lines) < 2 {
		return ""
	}
	best, second := choices.Lines[0], choices.Lines[1]
	if choices.Move == m {
		// Taking a piece or leaving check is too obvious to praise.
		obvious := m.Captured() != position.NoKind && before.SEE(m, 0) || before.State().InCheck
		if !obvious && isClearlyWorse(second, best) {
			return "well found, every other move is clearly worse"
		}
		return ""
	}
	chosen, err := e.search(ctx, before, search.Limits{Nodes: remarkNodes, Moves: []position.Move{m}})
	if err != nil {
		return ""
	}
	played := chosen.Lines[0]
	reason := tactics.Explain(before, played, best, visibleMate)
	if !reason.IsMate() && !isClearlyWorse(played, best) {
		return ""
	}
	return reason.Words(tactics.Voice{Mover: "you", Movers: "your", Other: "me", Others: "my"})
}

func isClearlyWorse(line, best search.Line) bool {
	return worth(best)-worth(line) >= remarkable
}

// worth is a line's score with all decided games alike.
func worth(line search.Line) int {
	switch {
	case line.Score.Decisive() && line.Score > 0:
		return decided
	case line.Score.Decisive():
		return -decided
	}
	return min(max(line.Centipawns, -decided), decided)
}
