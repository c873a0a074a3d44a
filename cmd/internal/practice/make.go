package practice

import (
	"cmp"
	"context"
	"slices"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/habits"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/search"
)

// Margins are in winning chances, which run from -1 to 1.
const (
	// clearMargin is by how much an answer must beat every other move.
	clearMargin = 0.25
	// hopeless is where the best move only loses more slowly.
	hopeless = -0.5

	fewestProofNodes = 60_000
	mostLinePlies    = 7
	// longestMate is the longest, in moves, that a puzzle speaks of.
	longestMate = 4
)

// Make returns the puzzles among a game's slips. A slip is one if a new search, twice
// as long as the review's limits, finds the same best move, and no other comes near it.
func Make(ctx context.Context, engine *game.Engine, slips []habits.Slip, limits search.Limits) ([]Puzzle, error) {
	limits.MultiPV, limits.MoveTime = 2, 2*limits.MoveTime
	if limits.Nodes > 0 {
		limits.Nodes = max(2*limits.Nodes, limits.Nodes, fewestProofNodes)
	}
	puzzles := []Puzzle{}
	for _, slip := range slips {
		p := Puzzle{
			Variant: slip.Variant, FEN: slip.FEN, Answers: []string{slip.Best}, Played: slip.Played,
			Source: slip.Game + ", " + slip.Move, Last: slip.Last,
		}
		// Set up anew, since a puzzle has no history for a repetition to count on.
		g, err := p.Game()
		if err != nil {
			continue // the game played on past a draw
		}
		pos := g.Position()
		lines, err := think(ctx, engine, pos, limits)
		if err != nil {
			return nil, err
		}
		if len(lines) == 2 && isAmong(pos, lines[0].PV[0], slip.Best) && isClear(lines[0], lines[1]) {
			p.learn(pos, lines[0])
			puzzles = append(puzzles, p)
		}
	}
	return puzzles, nil
}

func isClear(best, second search.Line) bool {
	chances := review.Chances(best.Score)
	return chances > hopeless && chances-review.Chances(second.Score) >= clearMargin
}

// learn notes what the answer's line does.
func (p *Puzzle) learn(pos position.Position, best search.Line) {
	p.Line = position.FormatLine(pos, best.PV[:min(len(best.PV), mostLinePlies)])
	if moves, _ := best.Score.Mate(); moves > 0 && moves <= longestMate {
		p.Mate = moves
	}
	if motifs := tactics.Find(pos, best); len(motifs) > 0 {
		p.Theme, p.Why = string(motifs[0].Theme), tactics.Describe(pos, best)
	}
}

// think searches with nothing remembered, and returns at least one line.
func think(ctx context.Context, engine *game.Engine, pos position.Position, limits search.Limits) (lines []search.Line, err error) {
	err = engine.Use(pos.Rules(), func(s game.Searcher) error {
		s.NewGame()
		result := s.Search(ctx, pos, limits, nil)
		lines = slices.Clone(result.Lines)
		return cmp.Or(result.Err, ctx.Err())
	})
	return lines, err
}
