package terminal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

const setupHelp = `Set up a position. Several words may share a line.
  Ke1 qd8       place a piece: capitals are White's, small letters Black's (KQRBNP)
  -e1, 0e1      erase a square
  clear, start  empty the board, or set it up as for a new game
  white, black  say whose move it is; you play that side
  done, cancel  play from here, or go back to the game`

// looseSign matches a piece or an eraser typed apart from its square, as in "K e1".
var looseSign = regexp.MustCompile(`(?i)((?:^|[\s,])[-0kqrbnp])\s+([a-z]['′]?\d)`)

// draft is a position being set up.
type draft struct {
	variant string
	rules   *position.Rules
	pieces  game.Pieces
	turn    position.Color
}

func (s *session) setUp(ctx context.Context, fen string) error {
	if fen != "" {
		next, err := game.New(game.Setup{Variant: s.game.Variant(), FEN: strings.Trim(fen, `"'`)})
		if err != nil {
			s.refuse(err)
			return nil
		}
		return s.begin(ctx, next, next.Turn())
	}
	d := draft{s.game.Variant(), s.game.Rules(), game.PiecesOf(s.game.Position()), s.game.Turn()}
	s.say("\n%s\n%s", s.diagram(d.pieces, strings.Count(setupHelp, "\n")+1), setupHelp)
	for {
		line, err := s.readLine(ctx, func() string { return fmt.Sprintf("Setup, %v to move> ", d.turn) })
		if err != nil {
			return err
		}
		words := strings.Fields(strings.ReplaceAll(looseSign.ReplaceAllString(line, "$1$2"), ",", " "))
		if len(words) == 0 {
			continue
		}
		switch strings.ToLower(words[0]) {
		case "quit", "exit":
			return errQuit
		case "cancel":
			return s.board(ctx, "")
		case "help", "?":
			s.say(setupHelp)
			continue
		}
		if next, err := s.edit(&d, words); err != nil {
			s.refuse(err)
		} else if next != nil {
			return s.begin(ctx, next, next.Turn())
		}
	}
}

// edit applies a line's words, all or none, and returns the game once it is done.
func (s *session) edit(d *draft, words []string) (*game.Game, error) {
	done := strings.EqualFold(words[len(words)-1], "done")
	if done {
		words = words[:len(words)-1]
	}
	edited := *d
	edited.pieces = maps.Clone(d.pieces)
	for _, word := range words {
		if err := edited.apply(word); err != nil {
			return nil, fmt.Errorf("%.20q: %w", word, err)
		}
	}
	*d = edited
	if done {
		return game.Arrange(d.variant, d.pieces, d.turn)
	}
	s.say("\n%s", s.diagram(d.pieces, 0))
	return nil, nil
}

func (d *draft) apply(word string) error {
	if turn, ok := parseColor(word); ok {
		d.turn = turn
		return nil
	}
	switch strings.ToLower(word) {
	case "clear":
		clear(d.pieces)
		return nil
	case "start", "reset":
		fresh, err := game.New(game.Setup{Variant: d.variant, FEN: d.rules.StartFEN})
		if err == nil {
			d.pieces, d.turn = game.PiecesOf(fresh.Position()), fresh.Turn()
		}
		return err
	}
	piece := position.PieceFromLetter(word[0])
	sq, ok := readSquare(d.rules, word[1:])
	switch {
	case piece == position.NoPiece && word[0] != '-' && word[0] != '0':
		return errors.New("give a piece and a square (Kc1), or to erase, a minus or 0 and a square (-c1)")
	case !ok:
		last := d.rules.SquareAt(d.rules.Columns-1, d.rules.Rows-1)
		return fmt.Errorf("follow %q with a square from a1 to %s", word[:1], d.rules.SquareName(last))
	case piece == position.NoPiece:
		delete(d.pieces, sq)
	default:
		d.pieces[sq] = piece
	}
	return nil
}

// readSquare reads a square's name in either case, with or without its prime.
func readSquare(rules *position.Rules, name string) (position.Square, bool) {
	sq, rest, ok := rules.CutSquare(strings.NewReplacer("′", "", "'", "").Replace(strings.ToLower(name)))
	return sq, ok && rest == ""
}
