package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
	"halftwist/variants/internal/policy"
)

const (
	// Gains beyond these are all alike to the move order.
	leastGain, mostGain = -400, 600
	// Beyond decided, no move matters.
	decided = 1500
)

// lesson is the quiet moves of one position.
type lesson []judgedMove

type judgedMove struct {
	policy.Description
	// gain is by how much the move raises the evaluation.
	gain int16
}

// watched is a position that shows each list of quiet moves that it gives the search.
type watched struct {
	policy.Board
	show func(board policy.Board, quiets []position.Move)
}

func (w watched) Clone() position.Position { return watched{w.Board.Clone().(policy.Board), w.show} }

func (w watched) GenerateDistinct(buf []position.Move, ratings []int32) int {
	count := w.Board.GenerateDistinct(buf, ratings)
	w.show(w.Board, buf[:count])
	return count
}

// unwatched gives an evaluator the board's own type.
type unwatched struct{ eval.Evaluator }

func (u unwatched) Reset(root position.Position) { u.Evaluator.Reset(root.(watched).Board) }

// gather takes its lessons from inside the search, where positions are far
// wilder than those of a game.
func gather(v *variants.Variant, count int, random *rand.Rand) []lesson {
	const oneIn = 8
	setup := v.Setup()
	engine := search.New(search.Setup{Params: setup.Params, NewEvaluator: func() eval.Evaluator { return unwatched{setup.NewEvaluator()} }})
	defer engine.Close()
	j := &judge{evaluator: setup.NewEvaluator()}
	var lessons []lesson
	show := func(board policy.Board, quiets []position.Move) {
		if len(quiets) > 1 && random.IntN(oneIn) == 0 {
			if l := j.lesson(board, quiets, board.DescribeQuiets(quiets)); l != nil {
				lessons = append(lessons, l)
			}
		}
	}
	for len(lessons) < count {
		play(engine, watched{v.Start().(policy.Board), show}, random)
	}
	return lessons
}

// play plays a quick game, in which half of the first moves are random.
func play(engine *search.Engine, pos position.Position, random *rand.Rand) {
	const openingPlies, mostPlies, nodes, won = 8, 240, 300, 1000
	for ply := 0; ply < mostPlies && pos.HasMoves() && pos.Occurrences() == 1; ply++ {
		if ply < openingPlies && random.IntN(2) == 0 {
			moves := position.LegalMoves(pos)
			position.Play(pos, moves[random.IntN(len(moves))])
			continue
		}
		result := engine.Search(context.Background(), pos, search.Limits{Nodes: nodes}, nil)
		if result.Lines[0].Score > won {
			return
		}
		position.Play(pos, result.Move)
	}
}

const deepestCapture = 8

// judge scores moves by a plain search of the captures after them. Deeper scores
// teach less, since they turn on more than a description can tell.
type judge struct {
	evaluator eval.Evaluator
	pos       position.Position
	line      [deepestCapture]position.Change
	moves     [deepestCapture][]position.Move
}

// lesson returns nil if the position is decided.
func (j *judge) lesson(pos position.Position, quiets []position.Move, described []policy.Description) lesson {
	j.pos = pos
	j.evaluator.Reset(pos)
	before := j.evaluator.Evaluate(nil)
	if pos.State().InCheck {
		before = j.quiesce(0, -decided, decided)
	}
	if max(before, -before) >= decided {
		return nil
	}
	l := make(lesson, len(quiets))
	for i, m := range quiets {
		l[i] = judgedMove{described[i], int16(j.after(m, 0, before+leastGain, before+mostGain) - before)}
	}
	return l
}

func (j *judge) after(m position.Move, ply, alpha, beta int) int {
	j.pos.Make(m, &j.line[ply])
	defer j.pos.Unmake(m)
	return -j.quiesce(ply+1, -beta, -alpha)
}

// quiesce returns a score from alpha to beta.
func (j *judge) quiesce(ply, alpha, beta int) int {
	stage := position.AllMoves
	if !j.pos.State().InCheck || ply == deepestCapture {
		alpha, stage = max(alpha, j.evaluator.Evaluate(j.line[:ply])), position.Noisy
	}
	if alpha >= beta || ply == deepestCapture {
		return min(alpha, beta)
	}
	if j.moves[ply] == nil {
		j.moves[ply] = make([]position.Move, j.pos.Rules().MaxMoves)
	}
	moves := j.moves[ply][:j.pos.Generate(stage, j.moves[ply])]
	slices.SortStableFunc(moves, func(a, b position.Move) int { return cmp.Compare(b.Captured(), a.Captured()) })
	for _, m := range moves {
		if alpha < beta && (stage == position.AllMoves || j.pos.SEE(m, 0)) {
			alpha = max(alpha, j.after(m, ply, alpha, beta))
		}
	}
	return alpha
}
