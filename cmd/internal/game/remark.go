package game

import (
	"cmp"
	"context"
	"fmt"
	"math"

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
	opponent := voice{mover: "you", movers: "your", other: "me", others: "my", longestMate: visibleMate}
	played := chosen.Lines[0]
	if remark := opponent.describeMate(before.Clone(), played, best); remark != "" || !isClearlyWorse(played, best) {
		return remark
	}
	return opponent.describeCost(before, played, best)
}

// Criticise says, as an onlooker, why the played line is worse than the best.
func Criticise(pos position.Position, played, best search.Line) string {
	mover, other := pos.State().Turn.String(), pos.State().Turn.Other().String()
	onlooker := voice{mover, mover + "'s", other, other + "'s", math.MaxInt}
	return cmp.Or(onlooker.describeMate(pos, played, best), onlooker.describeCost(pos, played, best))
}

// voice is who is speaking.
type voice struct {
	// Each side's name is followed by the word for its pieces.
	mover, movers, other, others string
	// longestMate is the longest that is worth telling of, in moves.
	longestMate int
}

// IsShortMate reports whether a line gives a mate that a player might have seen.
func IsShortMate(line search.Line) bool {
	moves, _ := line.Score.Mate()
	return moves > 0 && moves <= visibleMate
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

// describeMate tells of a mate that the played line allows or misses.
func (v voice) describeMate(pos position.Position, played, best search.Line) string {
	missed, _ := best.Score.Mate()
	mate, _ := played.Score.Mate()
	switch {
	case missed > 0 && missed <= v.longestMate && (mate <= 0 || mate > missed):
		return fmt.Sprintf("%s had mate in %d with %s", v.mover, missed, position.FormatSAN(pos, best.PV[0]))
	case mate < 0 && -mate <= v.longestMate && missed >= 0:
		return fmt.Sprintf("that lets %s mate in %d", v.other, -mate)
	}
	return ""
}

// describeCost says what the played line gives away or passes up.
func (v voice) describeCost(pos position.Position, played, best search.Line) string {
	if loss := v.describeLoss(pos.Clone(), played.PV); loss != "" {
		return loss
	}
	better := best.PV[0]
	name := position.FormatSAN(pos.Clone(), better)
	switch m := played.PV[0]; {
	case better.Captured() != position.NoKind && better.Special() != position.EnPassant && better.To() != m.To():
		return fmt.Sprintf("%s could have taken %s %v on %s with %s", v.mover, v.others, better.Captured(), pos.Rules().SquareName(better.To()), name)
	case isClearlyWorse(played, best):
		return name + " was much stronger"
	}
	return name + " was stronger"
}

// describeLoss names the piece that the best reply to line[0] wins, if it wins more
// than line[0] took. It plays on pos.
func (v voice) describeLoss(pos position.Position, line []position.Move) string {
	if len(line) < 2 || line[1].Captured() == position.NoKind || line[1].Special() == position.EnPassant {
		return ""
	}
	player, rules := pos.State().Turn, pos.Rules()
	m, reply := line[0], line[1]
	position.Play(pos, m)
	if !pos.SEE(reply, rules.Values[m.Captured()]+rules.Values[position.Pawn]/2) {
		return ""
	}
	victim := fmt.Sprintf("%s %v on %s", v.movers, reply.Captured(), rules.SquareName(reply.To()))
	// Asked after the capture, so that a defender behind the captor counts.
	position.Play(pos, reply)
	if len(pos.Attackers(reply.To(), player)) == 0 {
		return "that leaves " + victim + " undefended"
	}
	return fmt.Sprintf("that lets %s %v take %s", v.others, reply.Mover().Kind(), victim)
}
