package terminal

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"halftwist/cmd/internal/game"
	"halftwist/position"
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
		{"legal", "[SQUARE]", "list your legal moves, or those of one piece", (*session).legal},
		{"eval", "", "say who stands better, and the best play", (*session).evaluate},
		{"analyse", "[LINES]", "watch the best lines deepen", (*session).analyse},
		{"level", "[LEVEL]", "show or set the level: easy, normal, hard, max or a rating", (*session).level},
		{"movetime", "[MS]", "set how long level max, or another engine, thinks", (*session).moveTime},
		{"clock", "[MIN+SEC]", `play on the clock, as in "clock 5+3" or "clock off"`, (*session).setClock},
		{"flip", "", "turn the board round, or swap the strip's panels", (*session).flip},
		{"swap", "", "change sides: I move now", (*session).swap},
		{"draw", "", "offer a draw", (*session).offerDraw},
		{"resign", "", "give up this game", (*session).resign},
		{"save", "FILE", `write the game as PGN; "save!" replaces a file`, (*session).save},
		{"load", "FILE [NUMBER]", "go on with a game from a PGN file", (*session).load},
		{"setup", "[FEN]", "place or erase pieces square by square, or give a FEN", (*session).setUp},
		{"board", "", "show the board again", (*session).board},
		{"moves", "", "list the moves so far, and the FEN", (*session).moves},
		{"timer", "", "show or hide the time that each side has used", (*session).toggleTimer},
		{"rules", "", "explain this game", (*session).rules},
		{"help", "", "show this list", (*session).help},
		{"quit", "", "leave; so does Ctrl-D", func(*session, context.Context, string) error { return errQuit }},
		// Without a purpose, a command is left out of the help.
		{"save!", "FILE", "", (*session).saveOver},
		{"reset", "[VARIANT] [COLOUR]", "", (*session).newGame},
		{"analyze", "[LINES]", "", (*session).analyse},
		{"engine", "", "", (*session).recallOutside},
		{"elo", "[RATING]", "", (*session).level},
		{"exit", "", "", func(*session, context.Context, string) error { return errQuit }},
		{"?", "", "", (*session).help},
	}
}

// cutWord splits a line into its first word, in lower case, and the rest.
func cutWord(line string) (word, rest string) {
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	return strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
}

var (
	// A move names a square or castles. No move has as many letters in a row as a
	// word such as "depth", or as many digits as "elo1500".
	moveShape = regexp.MustCompile(`(?i)[a-z]['′’]?\d|^[o0][-–— ]*[o0]`)
	wordShape = regexp.MustCompile(`(?i)[a-z]{5}|\d{4}`)
)

func looksLikeMove(line string) bool {
	return moveShape.MatchString(line) && !wordShape.MatchString(line)
}

// obey carries out one line, which is a command or a move.
func (s *session) obey(ctx context.Context, line string) error {
	word, argument := cutWord(line)
	if s.engineToMove() {
		if s.turnBegan = time.Now(); line == "" {
			return s.answer(ctx)
		}
	}
	// A late move is void, but any command is still obeyed.
	if s.callFlag() {
		if s.show(); looksLikeMove(line) {
			return nil
		}
	}
	if line == "" {
		return nil
	}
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
	if !looksLikeMove(line) {
		s.say(`%.40q is neither a move nor a command. Type "help" for both.`, word)
		return nil
	}
	return s.move(ctx, line)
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
	case s.game.Outcome().Reason == position.TimeForfeit && s.running() && s.game.Resume():
		s.control, s.turnBegan = game.TimeControl{}, time.Now()
		return s.answer(ctx, "The result is withdrawn, and the clocks are off.")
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

func (s *session) refuseIfOver() bool {
	over := s.game.Outcome().Over()
	if over {
		s.say(`The game is over. Type "new" or "undo".`)
	}
	return over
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
