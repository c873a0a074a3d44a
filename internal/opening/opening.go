package opening

import (
	"context"
	"errors"
	"math/rand/v2"

	"halftwist/position"
	"halftwist/search"
)

// judgeNodes is enough to see material that hangs.
const judgeNodes = 2000

// ErrNoneFair is the error of a Hunt whose tries have run out.
var ErrNoneFair = errors.New("no random opening was fair")

// Wander plays so many random moves on pos, or until there is none, and returns them.
func Wander(pos position.Position, plies int, random *rand.Rand) (played []position.Move) {
	for range plies {
		moves := position.LegalMoves(pos)
		if len(moves) == 0 {
			break
		}
		m := moves[random.IntN(len(moves))]
		position.Play(pos, m)
		played = append(played, m)
	}
	return played
}

// Hunt is a way to find openings from which a game is worth playing.
type Hunt struct {
	// Deal returns a new position to start from, and how many moves to play on it.
	Deal func(random *rand.Rand) (start position.Position, plies int, err error)
	// Judge gives each unfinished opening a short search, and Fair says whether
	// its line will do, after so many others would not.
	Judge *search.Engine
	Fair  func(line search.Line, rejected int) bool
	Tries int
}

// Found is an opening: its moves lead from Start to End.
type Found struct {
	Start, End position.Position
	Moves      []position.Move
}

// Next returns the first fair opening.
func (h *Hunt) Next(random *rand.Rand) (Found, error) {
	for rejected := range h.Tries {
		pos, plies, err := h.Deal(random)
		if err != nil {
			return Found{}, err
		}
		found := Found{Start: pos.Clone(), End: pos}
		for len(found.Moves) < plies && !position.Judge(pos).Over() {
			found.Moves = append(found.Moves, Wander(pos, 1, random)...)
		}
		if position.Judge(pos).Over() {
			continue
		}
		if result := h.Judge.Search(context.Background(), pos, search.Limits{Nodes: judgeNodes}, nil); h.Fair(result.Lines[0], rejected) {
			return found, nil
		}
	}
	return Found{}, ErrNoneFair
}
