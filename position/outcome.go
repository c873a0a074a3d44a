package position

// Share is a part of the game's point, in quarters.
type Share uint8

// The five results of a game, for one side.
const (
	Loss Share = iota
	Quarter
	Draw
	ThreeQuarters
	Win
)

// Other returns what the opponent scores.
func (s Share) Other() Share { return Win - s }

// Points returns the share as a number from 0 to 1.
func (s Share) Points() float64 { return float64(s) / float64(Win) }

// Reason says why a game ended.
type Reason uint8

// The endings that the rules impose, then those that players and referees do.
const (
	Ongoing Reason = iota
	Checkmate
	Stalemate
	Repetition
	NoProgress
	DeadPosition
	Resignation
	TimeForfeit
	Agreement
)

// Outcome is how a game stands.
type Outcome struct {
	Reason Reason
	// White is White's share. It has no meaning while the game goes on.
	White Share
}

// Scored returns the outcome in which side c takes the given share.
func Scored(c Color, share Share, reason Reason) Outcome {
	if c == Black {
		share = share.Other()
	}
	return Outcome{Reason: reason, White: share}
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Reason != Ongoing }

// ShareOf returns what one side scored.
func (o Outcome) ShareOf(c Color) Share {
	if c == Black {
		return o.White.Other()
	}
	return o.White
}

// Result returns the PGN result, such as "1-0", "3/4-1/4" or "*".
func (o Outcome) Result() string {
	if !o.Over() || o.White > Win {
		return "*"
	}
	return [...]string{"0-1", "1/4-3/4", "1/2-1/2", "3/4-1/4", "1-0"}[o.White]
}

// Judge applies the rules to a position. Every draw is automatic, and mate and
// stalemate outrank the no-progress rule.
func Judge(p Position) Outcome {
	state, rules := p.State(), p.Rules()
	stuck := !p.HasMoves()
	switch {
	case stuck && state.InCheck:
		return Scored(state.Turn, Loss, Checkmate)
	case stuck:
		return Scored(state.Turn.Other(), rules.StalemateShare, Stalemate)
	case state.Dead:
		return Outcome{DeadPosition, Draw}
	case int(state.HalfmoveClock) >= rules.NoProgressPlies:
		return Outcome{NoProgress, Draw}
	case p.Occurrences() >= 3:
		return Outcome{Repetition, Draw}
	}
	return Outcome{}
}

// OutOfTime returns the outcome when side c's time runs out.
func OutOfTime(p Position, c Color) Outcome {
	if !p.CanMate(c.Other()) {
		return Outcome{TimeForfeit, Draw}
	}
	return Scored(c, Loss, TimeForfeit)
}
