package terminal

import (
	"fmt"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// show prints the board, then the news, then the ending if there is one.
func (s *session) show(news ...string) {
	pos := s.game.Position()
	if opening := s.game.Opening().String(); opening != s.opening {
		if s.opening = opening; opening != "" {
			news = append(news, styled(s.color, faint, opening))
		}
	}
	if outcome := s.game.Outcome(); outcome.Over() {
		ending := s.game.Ending()
		if !strings.Contains(ending, outcome.Result()) {
			ending += " (" + outcome.Result() + ")"
		}
		news = append(news, ending)
	}
	picture := s.diagram(game.PiecesOf(pos), len(news))
	if last := s.lastPly(); last.Move != position.NoMove {
		picture.lastMove = []position.Square{last.From, last.To}
	}
	if pos.State().InCheck {
		picture.checkedKing = []position.Square{game.KingSquare(pos, s.game.Turn())}
	}
	s.say("\n%s", picture)
	for _, line := range news {
		s.say("%s", line)
	}
}

// diagram pictures pieces so that they fit on the screen with some lines of text.
func (s *session) diagram(pieces game.Pieces, textLines int) diagram {
	const spare = 4 // a gap, the prompt, a refusal and the prompt again
	picture := diagram{rules: s.game.Rules(), pieces: pieces, flipped: s.flipped, color: s.color}
	if height := s.height(); height > 0 {
		picture.height = max(height-textLines-spare, 1)
	}
	return picture
}

// lastPly returns the move just played, or the zero Ply.
func (s *session) lastPly() game.Ply {
	history := s.game.History()
	if len(history) == 0 {
		return game.Ply{}
	}
	return history[len(history)-1]
}

// describeLastMove adds CH for check or MT for mate to the move just played.
func (s *session) describeLastMove() string {
	text := s.describe(s.lastPly())
	switch {
	case s.game.Outcome().Reason == position.Checkmate:
		text += " " + styled(s.color, alarm, "MT")
	case s.game.Position().State().InCheck:
		text += " " + styled(s.color, alarm, "CH")
	}
	return text
}

// describe writes a move as "G1-F3 (Nf3)".
func (s *session) describe(ply game.Ply) string {
	rules := s.game.Rules()
	squares := strings.ToUpper(rules.SquareName(ply.From) + "-" + rules.SquareName(ply.To))
	return fmt.Sprintf("%s (%s)", styled(s.color, bold, squares), ply.SAN)
}

// prompt says whose move it is.
func (s *session) prompt() string {
	if s.game.Outcome().Over() {
		return "Game over (new, undo, save, quit)> "
	}
	if s.engineToMove() {
		return "My move is due (Enter, undo, save, level, quit)> "
	}
	state := s.game.Position().State()
	text := fmt.Sprintf("%d. %v to move", state.MoveNumber(), state.Turn)
	if state.InCheck {
		text += ", in check"
	}
	return text + s.clockFaces() + "> "
}
