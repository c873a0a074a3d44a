package mobiustune

import (
	"math"
	"math/rand/v2"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

// surestScore stands for a win in a label, so that a mate has a finite one.
const surestScore = 3000

// AddOutlooks adds a game's quiet positions, each labelled with what it led to: its
// own searched score, moved toward the next ply's label by the share lambda.
func AddOutlooks(records *dataset.Records, game *Game, lambda float64) {
	least, most := search.Score(-surestScore).Expected(), search.Score(surestScore).Expected()
	board := game.start()
	outlook := min(max(game.playOut(board), least), most)
	var packed []byte
	for _, ply := range slices.Backward(game.Plies) {
		board.Unmake(ply.Move)
		outlook = (1-lambda)*min(max(search.Score(ply.Score).Expected(), least), most) + lambda*(1-outlook)
		if !board.State().InCheck && !ply.Move.IsNoisy() {
			packed = board.AppendPacked(packed[:0])
			records.Add(packed, int(math.Round(eval.Scale*math.Log(outlook/(1-outlook)))))
		}
	}
}

// Copyist labels positions with an evaluator's own scores, which is some fifty times
// as fast as the least search.
type Copyist struct {
	Teacher eval.Evaluator
	// Least leaves out the positions whose score is nearer zero.
	Least  int
	Random *rand.Rand

	moves  []position.Move
	packed []byte
}

// AddStrays adds positions that stray from a game, as those in a search do, and further.
func (c *Copyist) AddStrays(records *dataset.Records, game *Game) {
	const everyPlies, strayPlies = 4, 8
	board := game.start()
	for i, ply := range game.Plies {
		if i%everyPlies == 0 {
			stray := c.upset(board)
			c.Teacher.Reset(stray)
			var line [strayPlies]position.Change
			for n := 0; n < len(line) && !stray.State().Dead; n++ {
				if !stray.State().InCheck {
					if score := c.Teacher.Evaluate(line[:n]); max(score, -score) >= c.Least {
						c.packed = stray.AppendPacked(c.packed[:0])
						records.Add(c.packed, score)
					}
				}
				m := c.pick(stray)
				if m == position.NoMove {
					break
				}
				stray.Make(m, &line[n])
			}
		}
		position.Play(board, ply.Move)
	}
}

// upset returns a copy of a board, in which one time in three pieces have gone or pawns
// have queened. Games stop too soon to show much of that.
func (c *Copyist) upset(board *mobius.Board) *mobius.Board {
	if c.Random.IntN(3) == 0 {
		var pieces []position.Placed
		loss := [2]float64{c.Random.Float64(), c.Random.Float64()}
		for _, piece := range board.AppendPieces(nil) {
			side := piece.Piece.Color()
			if piece.Piece.Kind() == position.Pawn && c.Random.IntN(25) == 0 {
				piece.Piece = position.NewPiece(side, position.Queen)
			}
			if piece.Piece.Kind() == position.King || c.Random.Float64() > loss[side]*loss[side] {
				pieces = append(pieces, piece)
			}
		}
		if other, err := mobius.Arrange(pieces, board.State().Turn); err == nil {
			return other
		}
	}
	return board.Clone().(*mobius.Board)
}

// pick draws a move, and favours those of pawns and kings, and captures.
func (c *Copyist) pick(board *mobius.Board) (m position.Move) {
	const tries = 4
	c.moves = slices.Grow(c.moves[:0], mobius.Rules().MaxMoves)[:mobius.Rules().MaxMoves]
	count := 0
	if c.Random.IntN(3) > 0 {
		count = board.Generate(position.Noisy, c.moves)
	}
	if count == 0 {
		count = board.Generate(position.AllMoves, c.moves)
	}
	for try := 0; try < tries && count > 0; try++ {
		if m = c.moves[c.Random.IntN(count)]; m.IsNoisy() || m.Mover().Kind() == position.Pawn || m.Mover().Kind() == position.King {
			break
		}
	}
	return m
}
