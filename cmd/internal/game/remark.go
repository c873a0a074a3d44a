package game

import (
	"context"
	"fmt"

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
		// Taking a man or leaving check is too obvious to praise.
		obvious := m.Captured() != position.NoKind && before.Exchange(m, 0) || before.State().InCheck
		if !obvious && isClearlyWorse(second, best) {
			return "well found, every other move is clearly worse"
		}
		return ""
	}
	chosen, err := e.search(ctx, before, search.Limits{Nodes: remarkNodes, Moves: []position.Move{m}})
	if err != nil {
		return ""
	}
	return criticise(before.Clone(), chosen.Lines[0], best)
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

// criticise says what is wrong with the played line, if it is worse than the best.
func criticise(pos position.Position, played, best search.Line) string {
	better := best.PV[0]
	missed, couldMate := best.Score.Mate()
	mate, endsInMate := played.Score.Mate()
	switch {
	case endsInMate && mate < 0 && -mate <= visibleMate && !couldMate:
		return fmt.Sprintf("that lets me mate in %d", -mate)
	case couldMate && missed > 0 && missed <= visibleMate && (!endsInMate || mate < 0 || mate > missed):
		return fmt.Sprintf("you had mate in %d with %s", missed, position.FormatSAN(pos, better))
	case !isClearlyWorse(played, best):
		return ""
	}
	if loss := describeLoss(pos.Clone(), played.PV); loss != "" {
		return loss
	}
	if better.Captured() != position.NoKind && better.Special() != position.EnPassant {
		return fmt.Sprintf("you could have taken my %v on %s with %s",
			better.Captured(), pos.Rules().SquareName(better.To()), position.FormatSAN(pos, better))
	}
	return position.FormatSAN(pos, better) + " was much stronger"
}

// describeLoss names the man that the best reply to line[0] wins, if it wins more
// than line[0] took. It plays on pos.
func describeLoss(pos position.Position, line []position.Move) string {
	if len(line) < 2 || line[1].Captured() == position.NoKind || line[1].Special() == position.EnPassant {
		return ""
	}
	player, rules := pos.State().Turn, pos.Rules()
	m, reply := line[0], line[1]
	position.Play(pos, m)
	if !pos.Exchange(reply, rules.Values[m.Captured()]+rules.Values[position.Pawn]/2) {
		return ""
	}
	victim := fmt.Sprintf("your %v on %s", reply.Captured(), rules.SquareName(reply.To()))
	// Asked after the capture, so that a defender behind the captor counts.
	position.Play(pos, reply)
	if len(pos.Attackers(reply.To(), player)) == 0 {
		return "that leaves " + victim + " undefended"
	}
	return fmt.Sprintf("that lets my %v take %s", reply.Mover().Kind(), victim)
}
