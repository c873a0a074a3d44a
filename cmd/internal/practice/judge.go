package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/tactics"
	"halftwist/cmd/internal/theory"
	"halftwist/position"
	"halftwist/search"
)

const (
	// goodMargin is the most, in winning chances, that a move as good may give up.
	// It is well short of an inaccuracy.
	goodMargin = 0.06
	// A quick look refutes most tries. One that survives it gets a long look, since
	// the answer's point may lie deep.
	quickNodes, longNodes = 100_000, 800_000
	// plainPlies of the play after a try are shown if no tactic needs more.
	plainPlies = 3
)

// Grade is how good a try is.
type Grade string

// The grades.
const (
	Right Grade = "right"
	// Slow still wins, but the puzzle has a quicker mate. It is no miss.
	Slow  Grade = "slow"
	Wrong Grade = "wrong"
)

// Verdict is the judgement of a try.
type Verdict struct {
	Grade Grade
	// Text gives the answer away only if the try was right.
	Text string
	// Line is the try and the best play after it.
	Line []position.Move
}

// Accept grades a move that is among the answers, which takes no engine. pos is as
// for Solution.
func (p Puzzle) Accept(pos position.Position, try position.Move) (v Verdict, ok bool) {
	if !isAmong(pos, try, p.Answers...) {
		return v, false
	}
	text := position.FormatSAN(pos, try) + " is right"
	if solution := p.Solution(pos); try == solution[0] {
		return Verdict{Right, text + p.moral(pos), solution}, true
	}
	return Verdict{Right, text + ".", []position.Move{try}}, true
}

// Judge grades any legal move. pos is as for Solution.
func (p Puzzle) Judge(ctx context.Context, engine *game.Engine, pos position.Position, try position.Move) (Verdict, error) {
	if v, ok := p.Accept(pos, try); ok {
		return v, nil
	}
	san, solution := position.FormatSAN(pos, try), p.Solution(pos)
	var tried, best search.Line
	for _, nodes := range []uint64{quickNodes, longNodes} {
		for m, line := range map[position.Move]*search.Line{try: &tried, solution[0]: &best} {
			lines, err := think(ctx, engine, pos, search.Limits{Nodes: nodes, Moves: []position.Move{m}})
			if err != nil {
				return Verdict{}, err
			}
			*line = lines[0]
		}
		// The mistake of the game stays one, even if it took tables to see it.
		if review.Chances(best.Score)-review.Chances(tried.Score) > goodMargin || isAmong(pos, try, p.Played) {
			return p.refute(pos, tried, best), nil
		}
	}
	line := tried.PV[:min(len(tried.PV), mostLinePlies)]
	if moves, _ := tried.Score.Mate(); p.Mate > 0 && (moves <= 0 || moves > p.Mate) {
		return Verdict{Slow, fmt.Sprintf("%s is good, but there is a mate in %d.", san, p.Mate), line[:1]}, nil
	}
	return Verdict{Right, fmt.Sprintf("%s is right: it is as good as %s.", san, p.Answers[0]), line}, nil
}

// Reveal gives the answer to a player who has given up. pos is as for Solution.
func (p Puzzle) Reveal(pos position.Position) Verdict {
	return Verdict{Wrong, "The answer is " + p.Answers[0] + p.moral(pos), p.Solution(pos)}
}

// moral ends a sentence that has named the answer.
func (p Puzzle) moral(pos position.Position) string {
	if rest, ok := strings.CutPrefix(p.Why, p.Answers[0]+", "); ok {
		return ", " + rest + "."
	}
	if p.Why != "" {
		return ": " + p.Why + "."
	}
	if solution := p.Solution(pos); len(solution) > 1 {
		return ". The line is " + theory.Numbered(pos, solution) + "."
	}
	return "."
}

func (p Puzzle) refute(pos position.Position, tried, best search.Line) Verdict {
	name := position.FormatSAN(pos, tried.PV[0])
	if isAmong(pos, tried.PV[0], p.Played) {
		name += ", as in the game,"
	}
	reason := tactics.Explain(pos, tried, best, longestMate)
	line := slices.Clone(tried.PV[:min(len(tried.PV), max(1+reason.Punishment(), plainPlies), 1+2*longestMate)])
	if words := reason.Refutation(tactics.Voice{Mover: "you", Movers: "your", Other: "your opponent", Others: "your opponent's"}); words != "" {
		return Verdict{Wrong, fmt.Sprintf("%s fails: %s.", name, words), line}
	}
	return Verdict{Wrong, fmt.Sprintf("%s falls short: after %s %s. With the best move %s.",
		name, theory.Numbered(pos, line), standing(tried), standing(best)), line}
}

// standing puts a line's score into words, for its mover.
func standing(line search.Line) string {
	var words string
	switch chances := review.Chances(line.Score); {
	case chances > 0.6:
		words = "you are winning"
	case chances > 0.2:
		words = "you are better"
	case chances >= -0.2:
		words = "the game is level"
	case chances >= -0.6:
		words = "you are worse"
	default:
		words = "you are losing"
	}
	if line.Score.Decisive() {
		return words + " by force"
	}
	return fmt.Sprintf("%s (%+.1f)", words, float64(line.Centipawns)/100)
}
