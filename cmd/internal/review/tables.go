package review

import (
	"fmt"
	"math"
	"slices"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// ruling is what endgame tables give the mover with best play, and after its move.
type ruling struct{ best, played position.Share }

const (
	resultPattern = `(?:a (?:win|draw|loss)|[13]/4 of a point)`
	rulingPattern = `by the tables, that turns ` + resultPattern + ` into ` + resultPattern
)

func (r ruling) String() string {
	results := [...]string{"a loss", "1/4 of a point", "a draw", "3/4 of a point", "a win"}
	return fmt.Sprintf("by the tables, that turns %s into %s", results[r.best], results[r.played])
}

// consult makes a finding agree with the tables, if they cover pos. Any engine's finding
// may not: an outside one need not read them. next is the move played in pos, if any.
func (f *finding) consult(tables eval.Prober, pos position.Position, next position.Move) {
	if tables == nil || len(f.PV) == 0 || int(pos.State().Pieces) > tables.MaxPieces() {
		return
	}
	var moves []eval.RankedMove
	for _, m := range position.LegalMoves(pos) {
		moves = append(moves, eval.RankedMove{Move: m})
	}
	if !tables.RankMoves(pos, moves) {
		return
	}
	ranked := func(m position.Move) eval.RankedMove {
		return moves[slices.IndexFunc(moves, func(ranked eval.RankedMove) bool { return ranked.Move == m })]
	}
	best := slices.MaxFunc(moves, func(a, b eval.RankedMove) int { return a.Rank - b.Rank })
	if best.Unsure {
		return
	}
	if next != position.NoMove && !ranked(next).Unsure {
		f.ruling = &ruling{best.Verdict.Share, ranked(next).Verdict.Share}
	}
	if ranked(f.PV[0]).Verdict.Share < best.Verdict.Share {
		f.Line = search.Line{PV: []position.Move{best.Move}}
	}
	if proven := verdictLine(pos.Rules(), best.Verdict); !proven.Score.Decisive() || !f.Score.Decisive() || f.Score > 0 != (proven.Score > 0) {
		f.Score, f.Centipawns = proven.Score, proven.Centipawns
	}
}

// verdictLine scores a verdict as the search does.
func verdictLine(rules *position.Rules, v eval.Verdict) search.Line {
	const tableWin = 20_000 // as engines show it
	game, _ := variants.Lookup(rules.Name)
	params, sign := game.Setup().Params, max(-1, min(int(v.Share)-int(position.Draw), 1))
	var score search.Score
	switch points := v.Share.Points(); {
	case v.Share != position.Win && v.Share != position.Loss:
		score = search.Score(math.Round(eval.Scale * math.Log(points/(1-points))))
	case v.Exact:
		score = search.MateIn(sign * (v.Plies + 1) / 2)
	default:
		score = params.ScoreOf(sign * tableWin)
	}
	return search.Line{Score: score, Centipawns: params.Centipawns(score)}
}
