package terminal

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"halftwist/cmd/internal/game"
	"halftwist/position"
	"halftwist/search"
)

// command is a word that the player can type instead of a move.
type command struct {
	name, arguments, purpose string
	// run returns only errors that end the session.
	run func(s *session, ctx context.Context, argument string) error
}

func commands() []command {
	return []command{
		{"new", "[VARIANT] [COLOUR]", `start again, as in "new", "new black" or "new mobius"`, (*session).newGame},
		{"undo", "", "take back your last move", (*session).undo},
		{"hint", "", "suggest a move", (*session).hint},
		{"level", "[LEVEL]", "show or set the level: easy, normal, hard, max or a rating", (*session).level},
		{"flip", "", "turn the board round, or swap the strip's panels", (*session).flip},
		{"swap", "", "change sides: I move now", (*session).swap},
		{"resign", "", "give up this game", (*session).resign},
		{"save", "FILE", `write the game as PGN; "save!" replaces a file`, (*session).save},
		{"load", "FILE [NUMBER]", "go on with a game from a PGN file", (*session).load},
		{"setup", "[FEN]", "place or erase men square by square, or give a FEN", (*session).setUp},
		{"board", "", "show the board again", (*session).board},
		{"moves", "", "list the moves so far, and the FEN", (*session).moves},
		{"timer", "", "show or hide the time that each side has used", (*session).toggleTimer},
		{"help", "", "show this list", (*session).help},
		{"quit", "", "leave; so does Ctrl-D", func(*session, context.Context, string) error { return errQuit }},
		// Without a purpose, a command is left out of the help.
		{"save!", "FILE", "", (*session).saveOver},
		{"exit", "", "", func(*session, context.Context, string) error { return errQuit }},
		{"?", "", "", (*session).help},
	}
}

// cutWord splits a line into its first word, in lower case, and the rest.
func cutWord(line string) (word, rest string) {
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	return strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
}

// obey carries out one line, which is a command or a move.
func (s *session) obey(ctx context.Context, line string) error {
	if line == "" {
		return nil
	}
	word, argument := cutWord(line)
	for _, c := range commands() {
		if c.name != word {
			continue
		}
		if c.arguments == "" && argument != "" {
			s.say("Type %q by itself.", word)
			return nil
		}
		return c.run(s, ctx, argument)
	}
	// Every move names a row, except castling.
	if !strings.ContainsAny(line, "0123456789") && strings.Trim(line, "oO-+#") != "" {
		s.say(`%.40q is neither a move nor a command. Type "help" for both.`, word)
		return nil
	}
	return s.move(ctx, line)
}

func (s *session) help(context.Context, string) error {
	s.say("Type a move as E2E4, e2-e4 or Nf3. To castle, move the king (e1g1 or O-O).")
	s.say("A pawn becomes a queen unless you name a piece (e7e8n). CH is check, MT mate.")
	for _, c := range commands() {
		if c.purpose != "" {
			s.say("  %-22s  %s", c.name+" "+c.arguments, c.purpose)
		}
	}
	return nil
}

func parseColor(word string) (position.Color, bool) {
	for _, c := range []position.Color{position.White, position.Black} {
		if strings.EqualFold(word, c.String()) {
			return c, true
		}
	}
	return 0, false
}

func (s *session) newGame(ctx context.Context, argument string) error {
	side, variant := s.side, s.game.Variant()
	var others []string
	for word := range strings.FieldsSeq(argument) {
		if c, ok := parseColor(word); ok {
			side = c
		} else {
			others = append(others, word)
			variant = strings.Join(others, " ")
		}
	}
	next, err := game.New(game.Setup{Variant: variant, Seed: s.opponent.Seed + 1})
	if err != nil {
		s.refuse(err)
		return nil
	}
	s.opponent.Seed++
	return s.begin(ctx, next, side)
}

func (s *session) undo(ctx context.Context, _ string) error {
	switch {
	case s.game.Resume():
		s.turnBegan = time.Now()
		return s.answer(ctx, "The result is withdrawn.")
	case s.game.TakeBack(s.side):
		s.show("Your move is taken back.")
	case s.replaced != nil:
		s.sitting, s.replaced = *s.replaced, nil
		s.show(fmt.Sprintf("Back to the game before, in which you play %v.", s.side))
	default:
		s.say("There is no move of yours to take back.")
		return nil
	}
	s.turnBegan = time.Now()
	return nil
}

func (s *session) hint(ctx context.Context, _ string) error {
	if s.refuseIfOver() {
		return nil
	}
	done := s.think()
	ply, err := s.engine.Hint(ctx, s.game.Position())
	done()
	if err == nil {
		s.say("Try %s.", s.describe(ply))
	}
	return err
}

func (s *session) refuseIfOver() bool {
	over := s.game.Outcome().Over()
	if over {
		s.say(`The game is over. Type "new" or "undo".`)
	}
	return over
}

func (s *session) level(_ context.Context, name string) error {
	if name == "" {
		s.say(`I play at level %v. Type "level" and one of easy, normal, hard or max, or a rating from %d to %d.`,
			s.opponent, search.MinElo, search.MaxElo)
		return nil
	}
	level, err := game.ParseOpponent(name)
	if err != nil {
		s.refuse(err)
		return nil
	}
	s.opponent.Level, s.opponent.Elo = level.Level, level.Elo
	s.say("I now play at level %v.", level)
	return nil
}

func (s *session) flip(ctx context.Context, _ string) error {
	s.flipped = !s.flipped
	return s.board(ctx, "")
}

func (s *session) board(context.Context, string) error {
	s.show()
	return nil
}

func (s *session) swap(ctx context.Context, _ string) error {
	if s.refuseIfOver() {
		return nil
	}
	s.punchClock(s.side)
	s.side = s.side.Other()
	s.flipped = facing(s.game.Rules(), s.side)
	return s.answer(ctx, fmt.Sprintf("I play %v. You play %v.", s.side.Other(), s.side))
}

func (s *session) resign(context.Context, string) error {
	if err := s.game.Resign(s.side); errors.Is(err, game.ErrOver) {
		s.refuseIfOver()
		return nil
	}
	s.show()
	return nil
}

func (s *session) moves(context.Context, string) error {
	const width = 72
	first := int(s.game.PositionAt(0).State().Ply)
	var line string
	for i, ply := range s.game.History() {
		text, count := ply.SAN, first+i
		if count%2 == 0 {
			text = fmt.Sprintf("%d. %s", count/2+1, text)
		} else if i == 0 {
			text = fmt.Sprintf("%d... %s", count/2+1, text)
		}
		if len(line)+len(text) > width {
			s.say("%s", line)
			line = ""
		}
		line = strings.TrimSpace(line + " " + text)
	}
	if line == "" {
		line = "No moves yet."
	}
	s.say("%s\nFEN: %s", line, s.game.FEN())
	return nil
}

func (s *session) toggleTimer(context.Context, string) error {
	s.timer = !s.timer
	return nil
}
