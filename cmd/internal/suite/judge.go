package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/uci/client"
)

// Effort is how far a search had gone.
type Effort struct {
	Time  time.Duration
	Nodes uint64
	Depth int
}

// Result is how an engine did on one case.
type Result struct {
	Case *Case
	// Move is the engine's, in SAN. It is empty after a Fault, or if none is legal.
	Move   string
	Score  client.Score
	Solved bool
	// Solution is when the engine found the answer that it then kept, if Solved.
	Solution Effort
	// FoundMate is whether the engine ended with a mate for the right side, of any length.
	FoundMate bool
	// FalseMate describes the first claim of a mate for the wrong side, or of one
	// shorter than the case's, at any time in the search; or else a last claim that
	// the prover refutes.
	FalseMate string
	// Unproved is whether the last claim of a mate rests on the engine's word alone.
	// It is then not counted.
	Unproved bool
	// Fault describes a crash, a stall, a flood or an illegal move.
	Fault string
	// Points is what Move scores, out of the case's MaxPoints.
	Points int
	// Line is the engine's last line of play, in SAN and joined by spaces, and
	// Searched how far it had got by then.
	Line     string
	Searched Effort
	// Keys is nil unless Options.SecondKey applies.
	Keys *Keys
}

// judge follows one search.
type judge struct {
	Result
	onTrack bool
}

func (j *judge) watch(info client.Info, elapsed time.Duration) {
	if j.FalseMate == "" && claimsMate(info) && j.Case.Mate != 0 {
		if claimed, known := info.Score.Value, j.Case.Mate; (claimed > 0) != (known > 0) {
			j.FalseMate = fmt.Sprintf("mate %d at depth %d is for the wrong side", claimed, info.Depth)
		} else if abs(claimed) < abs(known) {
			j.FalseMate = fmt.Sprintf("mate %d at depth %d is shorter than possible", claimed, info.Depth)
		}
	}
	if !info.Exact() || len(info.PV) == 0 {
		return
	}
	m, err := j.Case.Position.ParseMove(info.PV[0])
	right := err == nil && j.Case.accepts(m, info.Score)
	if right && !j.onTrack {
		j.Solution = Effort{elapsed, info.Nodes, info.Depth}
	}
	j.onTrack = right
}

func abs(n int) int { return max(n, -n) }

// claimsMate reports a mate score, unless it is a bound on the side that promises nothing.
func claimsMate(info client.Info) bool {
	wins := info.Score.Value > 0
	return info.Score.Unit == client.Mate && (wins && !info.UpperBound || !wins && !info.LowerBound)
}

func (j *judge) conclude(ctx context.Context, answer client.Answer) {
	c := j.Case
	m, err := c.Position.ParseMove(answer.Move)
	if err != nil {
		j.Fault, j.Solution = fmt.Sprintf("the engine's move %+.20q is illegal: %v", answer.Move, err), Effort{}
		return
	}
	j.Move, j.Score = position.FormatSAN(c.Position, m), answer.Info.Score
	line := legalLine(c.Position, answer.Info.PV)
	j.Points, j.Line = c.pointsFor(m), strings.Join(position.FormatLine(c.Position, line), " ")
	j.Searched = Effort{answer.Elapsed, answer.Info.Nodes, answer.Info.Depth}
	if claimsMate(answer.Info) && j.FalseMate == "" && j.Score.Value != 0 {
		if len(line) == 0 || line[0] != m {
			line = []position.Move{m}
		}
		fault, borneOut := (&claim{moves: j.Score.Value, line: line}).check(ctx, c.Position)
		// The record itself vouches for its best move, and for a mate that no move escapes.
		vouched := c.Mate < 0 || slices.Contains(c.Best, m)
		j.FalseMate, j.Unproved = fault, c.Mate != 0 && fault == "" && !borneOut && !vouched
	}
	claimed := claimsMate(answer.Info) && j.FalseMate == "" && !j.Unproved
	j.FoundMate = c.Mate != 0 && claimed
	j.Solved = c.accepts(m, j.Score) && j.FalseMate == "" && (c.Mate == 0 || claimed)
	switch {
	case !j.Solved:
		j.Solution = Effort{}
	case !j.onTrack:
		j.Solution = j.Searched
	}
}

// legalLine returns as much of an engine's line as can be played.
func legalLine(start position.Position, pv []string) (line []position.Move) {
	pos := start.Clone()
	for _, text := range pv {
		m, err := pos.ParseMove(text)
		if err != nil {
			break
		}
		position.Play(pos, m)
		line = append(line, m)
	}
	return line
}

func (c *Case) accepts(m position.Move, score client.Score) bool {
	return c.HasAnswer() && (len(c.Best) == 0 || slices.Contains(c.Best, m)) && !slices.Contains(c.Avoid, m) &&
		(c.Mate == 0 || score == client.Score{Unit: client.Mate, Value: c.Mate})
}
