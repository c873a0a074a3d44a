package habits

import (
	"halftwist/cmd/internal/review"
	"halftwist/position/pgn"
)

// Tally counts how well some moves were played.
type Tally struct {
	// Games counts the games that had such moves.
	Games int `json:"games"`
	Moves int `json:"moves"`
	// Accuracy is from 0 to 100. Each game weighs by its moves.
	Accuracy     float64 `json:"accuracy"`
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`
	// Points were scored in the Finished games. Only whole games have them.
	Points   float64 `json:"points,omitempty"`
	Finished int     `json:"finished,omitempty"`
}

// tallyOf counts moves of one side in one game.
func tallyOf(moves []review.Move) Tally {
	if len(moves) == 0 {
		return Tally{}
	}
	t := Tally{Games: 1, Moves: len(moves), Accuracy: review.Accuracy(moves)}
	for _, m := range moves {
		switch m.Mark {
		case pgn.Dubious:
			t.Inaccuracies++
		case pgn.Mistake:
			t.Mistakes++
		case pgn.Blunder:
			t.Blunders++
		}
	}
	return t
}

func (t Tally) isOfOneGame() bool {
	const mostMoves = 1 << 20
	return t.Games == 1 && t.Moves <= mostMoves && t.Accuracy >= 0 && t.Accuracy <= 101 && t.Points >= 0 && t.Points <= 1 &&
		min(t.Inaccuracies, t.Mistakes, t.Blunders, t.Finished) >= 0 && max(t.Inaccuracies, t.Mistakes, t.Blunders, t.errors()) <= t.Moves
}

func (t Tally) plus(other Tally) Tally {
	if other.Moves <= 0 {
		return t
	}
	t.Games += other.Games
	t.Moves += other.Moves
	t.Accuracy += (other.Accuracy - t.Accuracy) * float64(other.Moves) / float64(t.Moves)
	t.Inaccuracies += other.Inaccuracies
	t.Mistakes += other.Mistakes
	t.Blunders += other.Blunders
	t.Points += other.Points
	t.Finished += other.Finished
	return t
}

// errors counts the moves that were worse than inaccurate.
func (t Tally) errors() int { return t.Mistakes + t.Blunders }

// errorRate is the errors in 100 moves.
func (t Tally) errorRate() float64 { return 100 * float64(t.errors()) / float64(max(t.Moves, 1)) }
