package referee

import (
	"fmt"

	"halftwist/position"
)

// Ending is the way in which a game ended, as a report names it.
type Ending string

// The endings by rule, by adjudication, and by forfeit.
const (
	Checkmate    Ending = "checkmate"
	Stalemate    Ending = "stalemate"
	Repetition   Ending = "repetition"
	NoProgress   Ending = "no progress"
	DeadPosition Ending = "insufficient material"

	AdjudicatedWin  Ending = "adjudicated win"
	AdjudicatedDraw Ending = "adjudicated draw"

	TimeForfeit Ending = "time forfeit"
	TimeDraw    Ending = "draw on time (no mating material)"
	IllegalMove Ending = "illegal move"
	Crash       Ending = "crash"
	Stall       Ending = "stall"
	Flood       Ending = "output flood"

	// Carried is a game of which a config has only the result.
	Carried Ending = "carried over"
)

// forfeits maps each forfeit to its PGN Termination tag.
func forfeits() map[Ending]string {
	return map[Ending]string{
		TimeForfeit: "time forfeit", TimeDraw: "time forfeit", IllegalMove: "illegal move",
		Crash: "abandoned", Stall: "stalled connection", Flood: "rules infraction",
	}
}

// IsForfeit reports whether an engine was to blame.
func (e Ending) IsForfeit() bool { return forfeits()[e] != "" }

// IsBreakdown reports the forfeits that end a match unless it is to recover.
func (e Ending) IsBreakdown() bool { return e == Crash || e == Stall || e == Flood }

// Termination returns the value of the PGN tag.
func (e Ending) Termination() string {
	switch {
	case e.IsForfeit():
		return forfeits()[e]
	case e == AdjudicatedWin, e == AdjudicatedDraw:
		return "adjudication"
	}
	return "normal"
}

// Verdict is a game's result.
type Verdict struct {
	Ending Ending
	White  position.Share
	// Culprit is the side that forfeited, if one did.
	Culprit position.Color
}

// Result returns the PGN result.
func (v Verdict) Result() string {
	return position.Outcome{Reason: position.Resignation, White: v.White}.Result()
}

// adjudicated returns the verdict for White's share. The culprit is the side behind, if one is.
func adjudicated(white position.Share, culprit position.Color) Verdict {
	switch {
	case white > position.Draw:
		return Verdict{AdjudicatedWin, white, position.Black}
	case white < position.Draw:
		return Verdict{AdjudicatedWin, white, position.White}
	}
	return Verdict{AdjudicatedDraw, white, culprit}
}

// Describe tells a verdict in Cute Chess's words, without the details of the game.
func (v Verdict) Describe(rules *position.Rules) string {
	switch {
	case v.Ending == AdjudicatedDraw:
		return "Draw by adjudication"
	case v.Ending == AdjudicatedWin && (v.White == position.Win || v.White == position.Loss):
		return fmt.Sprintf("%v wins by adjudication", v.Culprit.Other())
	case v.Ending == AdjudicatedWin:
		return fmt.Sprintf("%v scores 3/4 by adjudication", v.Culprit.Other())
	case v.Ending == Carried:
		return "Carried over from the config"
	case v.Ending == TimeDraw:
		return fmt.Sprintf("Draw by timeout, as %v cannot mate", v.Culprit.Other())
	case v.Ending.IsForfeit():
		return v.Culprit.String() + map[Ending]string{
			TimeForfeit: " loses on time", IllegalMove: " makes an illegal move",
			Crash: " disconnects", Stall: "'s connection stalls", Flood: " floods its output",
		}[v.Ending]
	}
	_, words := ruling(position.Outcome{White: v.White, Reason: map[Ending]position.Reason{
		Checkmate: position.Checkmate, Stalemate: position.Stalemate, Repetition: position.Repetition,
		NoProgress: position.NoProgress, DeadPosition: position.DeadPosition,
	}[v.Ending]}, rules)
	return words
}

// Recall rebuilds a verdict from a saved game's result, Termination tag and last
// position. It reports whether these fit together.
func Recall(result, termination string, final position.Position) (Verdict, bool) {
	v := Verdict{Culprit: final.State().Turn}
	for v.Result() != result {
		if v.White++; v.White > position.Win {
			return v, false
		}
	}
	if termination == "normal" {
		outcome := position.Judge(final)
		v.Ending, _ = ruling(outcome, final.Rules())
		return v, outcome.Over() && outcome.White == v.White
	}
	v = adjudicated(v.White, v.Culprit)
	for ending, tag := range forfeits() {
		if tag == termination && ending != TimeDraw {
			v.Ending = ending
		}
	}
	if v.Ending == TimeForfeit && v.White == position.Draw {
		v.Ending = TimeDraw
	}
	return v, v.Ending.Termination() == termination
}

// ruling names an outcome by rule, in the words of fastchess and Cute Chess
// where they have any, since scripts look for those.
func ruling(outcome position.Outcome, rules *position.Rules) (Ending, string) {
	switch outcome.Reason {
	case position.Checkmate:
		if outcome.White == position.Win {
			return Checkmate, "White mates"
		}
		return Checkmate, "Black mates"
	case position.Repetition:
		return Repetition, "Draw by 3-fold repetition"
	case position.DeadPosition:
		return DeadPosition, "Draw by insufficient mating material"
	case position.NoProgress:
		if moves := rules.NoProgressPlies / 2; moves != 50 {
			return NoProgress, fmt.Sprintf("Draw by %d moves rule", moves)
		}
		return NoProgress, "Draw by fifty moves rule"
	}
	return Stalemate, outcome.Describe(rules)
}
