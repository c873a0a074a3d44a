package terminal

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

func (s *session) hint(ctx context.Context, _ string) error {
	if s.refuseIfOver() {
		return nil
	}
	done := s.think()
	ply, err := s.engine().Hint(ctx, s.game.Position())
	done()
	if err == nil {
		s.say("Try %s.", s.describe(ply))
	}
	return err
}

// provenCentipawns lies below any win that tables prove, and above any draw.
const provenCentipawns = 10_000

func (s *session) evaluate(ctx context.Context, _ string) error {
	if s.refuseIfOver() {
		return nil
	}
	done := s.think()
	analysis, err := s.engine().Analyse(ctx, s.game.Position(), 0)
	done()
	if err != nil {
		return err
	}
	switch {
	case analysis.Mate > 0:
		s.say("White mates in %d.", analysis.Mate)
	case analysis.Mate < 0:
		s.say("Black mates in %d.", -analysis.Mate)
	case analysis.DTZ != 0 && analysis.Centipawns > provenCentipawns:
		s.say("White wins, by the tables (DTZ %d).", analysis.DTZ)
	case analysis.DTZ != 0 && analysis.Centipawns < -provenCentipawns:
		s.say("Black wins, by the tables (DTZ %d).", analysis.DTZ)
	default:
		s.say("%s pawns for White, who can expect %.0f%% of the point.", analysis.Score(), 100*analysis.Expected)
	}
	line := analysis.Line[:min(len(analysis.Line), shownPlies)]
	s.sayWrapped("Best play:", numbered(line, int(s.game.Board().State().Ply)))
	return nil
}

// legal lists each piece's moves, or those of the piece on one square.
func (s *session) legal(_ context.Context, only string) error {
	if s.refuseIfOver() {
		return nil
	}
	pos, rules := s.game.Position(), s.game.Rules()
	chosen, found := readSquare(rules, only)
	if only != "" && !found {
		s.say(`Type "legal" by itself, or with the square of one of your pieces.`)
		return nil
	}
	moves := map[position.Square][]string{}
	for _, ply := range s.game.Legal() {
		if only == "" || ply.From == chosen {
			moves[ply.From] = append(moves[ply.From], position.FormatSAN(pos, ply.Move))
		}
	}
	if len(moves) == 0 {
		s.say("You have no legal move from %s.", rules.SquareName(chosen))
	}
	for row := range rules.Rows {
		for column := range rules.Columns {
			if from := rules.SquareAt(column, row); moves[from] != nil {
				slices.SortFunc(moves[from], compareMoves)
				s.sayWrapped(fmt.Sprintf("%v on %s:", pos.PieceAt(from).Kind(), rules.SquareName(from)), moves[from])
			}
		}
	}
	return nil
}

var rowNumber = regexp.MustCompile(`\d+`)

// compareMoves is alphabetical order, but puts row 9 before row 10.
func compareMoves(a, b string) int {
	padded := func(san string) string {
		return rowNumber.ReplaceAllStringFunc(san, func(row string) string { return fmt.Sprintf("%3s", row) })
	}
	return strings.Compare(padded(a), padded(b))
}

func (s *session) moves(context.Context, string) error {
	if history := s.game.History(); len(history) == 0 {
		s.say("No moves yet.")
	} else {
		s.sayWrapped("", numbered(history, int(s.game.PositionAt(0).State().Ply)))
	}
	if opening := s.game.Opening().String(); opening != "" {
		s.say("%s", opening)
	}
	s.say("FEN: %s", s.game.FEN())
	return nil
}

// numbered writes plies with their move numbers, given the game's ply at the first.
func numbered(plies []game.Ply, first int) (texts []string) {
	for i, ply := range plies {
		text, count := ply.SAN, first+i
		if count%2 == 0 {
			text = fmt.Sprintf("%d. %s", count/2+1, text)
		} else if i == 0 {
			text = fmt.Sprintf("%d... %s", count/2+1, text)
		}
		texts = append(texts, text)
	}
	return texts
}

// sayWrapped prints items after a label, if there is one, on as many lines as they need.
func (s *session) sayWrapped(label string, items []string) {
	const width = 72
	line, indent := label, ""
	if label != "" {
		indent = "    "
	}
	for _, item := range items {
		switch {
		case line == "":
			line = item
		case len(line)+len(item) > width:
			s.say("%s", line)
			line = indent + item
		default:
			line += " " + item
		}
	}
	s.say("%s", line)
}
