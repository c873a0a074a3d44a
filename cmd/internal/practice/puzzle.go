package practice

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// Puzzle is a position with a best move to find. Its moves are in SAN.
type Puzzle struct {
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	// Answers has one move, unless the puzzle came from elsewhere.
	Answers []string `json:"answers"`
	// Line is the best play, if it is known. It starts with the first answer.
	Line []string `json:"line,omitempty"`
	// Mate counts the moves to the mate that the answer gives, or is 0.
	Mate int `json:"mate,omitempty"`
	// Theme is the motif by which the answer wins, if it has one, and Why puts that into words.
	Theme string `json:"theme,omitempty"`
	Why   string `json:"why,omitempty"`
	// Played is the mistake made in the game that Source names, as textfile.Escape leaves it.
	Played string `json:"played,omitempty"`
	Source string `json:"source,omitempty"`
	// Last has the squares of the move that led to the position, if they are known.
	Last []string `json:"last,omitempty"`
}

// Key is the same for two puzzles if their positions are.
func (p Puzzle) Key() string {
	fields := strings.Fields(p.FEN)
	return strings.Join(fields[:min(len(fields), 4)], " ")
}

// Game sets up the position, and refuses a puzzle that does not fit it.
func (p Puzzle) Game() (*game.Game, error) {
	if strings.TrimSpace(p.FEN) == "" {
		return nil, errors.New("the puzzle has no FEN")
	}
	g, err := game.New(game.Setup{Variant: p.Variant, FEN: p.FEN})
	switch {
	case err != nil:
		return nil, err
	case g.Outcome().Over():
		return nil, fmt.Errorf("the puzzle's game is over: %s", g.Ending())
	case len(p.Answers) == 0:
		return nil, errors.New("the puzzle has no answer")
	}
	for _, answer := range p.Answers {
		if _, err := position.ParseSAN(g.Position(), answer); err != nil {
			return nil, fmt.Errorf("the answer %.24q cannot be played: %w", answer, err)
		}
	}
	for _, name := range p.Last {
		if _, rest, ok := g.Rules().CutSquare(name); !ok || rest != "" {
			return nil, fmt.Errorf("the last move's %.24q is no square", name)
		}
	}
	return g, nil
}

// Solution returns the answer, and as much of the play after it as is known. pos is
// the position of a puzzle that Game has accepted.
func (p Puzzle) Solution(pos position.Position) []position.Move {
	answer := parseLine(pos, p.Answers[:1])
	if line := parseLine(pos, p.Line); len(line) > 0 && line[0] == answer[0] {
		return line
	}
	return answer
}

// parseLine reads moves as far as they can be played.
func parseLine(pos position.Position, texts []string) (line []position.Move) {
	pos = pos.Clone()
	for _, text := range texts {
		m, err := position.ParseSAN(pos, text)
		if err != nil {
			break
		}
		line = append(line, m)
		position.Play(pos, m)
	}
	return line
}

// isAmong reports whether a move is one of those written.
func isAmong(pos position.Position, m position.Move, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		written, err := position.ParseSAN(pos, text)
		return err == nil && written == m
	})
}

// Hint is a step toward the answer.
type Hint struct {
	Text string `json:"text"`
	// Square is one to point out.
	Square string `json:"square,omitempty"`
}

// Hints tell what to look for, and then which piece moves. pos is as for Solution.
func (p Puzzle) Hints(pos position.Position) []Hint {
	answer := p.Solution(pos)[0]
	var goal string
	switch {
	case p.Mate > 0:
		goal = fmt.Sprintf("There is a mate in %d.", p.Mate)
	case p.Theme != "":
		goal = "The motif to look for: " + p.Theme + "."
	case pos.GivesCheck(answer):
		goal = "Look at the checks."
	case answer.Captured() != position.NoKind:
		goal = "Look at the captures."
	default:
		goal = "The answer is neither a check nor a capture."
	}
	from := pos.Rules().SquareName(answer.From())
	return []Hint{{Text: goal}, {fmt.Sprintf("Move the %v on %s.", answer.Mover().Kind(), from), from}}
}
