package opening

import (
	"errors"
	"math/rand/v2"

	"halftwist/position"
)

// JudgeNodes is a search that is enough for a Hunt to see material that hangs.
const JudgeNodes = 2000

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
	// Fair says whether an unfinished opening's end will do, after so many would not.
	Fair  func(end position.Position, rejected int) bool
	Tries int
}

// Next returns the first fair opening.
func (h *Hunt) Next(random *rand.Rand) (Opening, error) {
	for rejected := range h.Tries {
		pos, plies, err := h.Deal(random)
		if err != nil {
			return Opening{}, err
		}
		found := Opening{Start: pos.Clone()}
		for len(found.Moves) < plies && !position.Judge(pos).Over() {
			found.Moves = append(found.Moves, Wander(pos, 1, random)...)
		}
		if !position.Judge(pos).Over() && h.Fair(pos, rejected) {
			return found, nil
		}
	}
	return Opening{}, ErrNoneFair
}
