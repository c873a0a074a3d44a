package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// Options are the settings that a session starts with.
type Options struct {
	// Variant and FEN are as in game.Setup.
	Variant, FEN string
	// Opponent is the engine. Its Seed is that of the first game.
	Opponent game.Opponent
	// Library may be nil.
	Library *game.Library
	// Program, unless nil, is an outside engine to play instead.
	Program *external.Program
	// Side is the player's colour.
	Side position.Color
	// Timer shows the time that each side has used.
	Timer bool
	// Clock is the time control, if there is one.
	Clock game.TimeControl
}

// sitting is a game together with who plays what in it.
type sitting struct {
	game    *game.Game
	side    position.Color
	flipped bool
	origin  origin
	clocks
}

// session is the state of one run of the program.
type session struct {
	console
	sitting
	// replaced is the game that new, load or setup put aside, for undo.
	replaced *sitting
	engines
	opponent game.Opponent
	color    bool
	timer    bool
	// turnBegan is when the side to move got the move.
	turnBegan time.Time
	// opening is what was last said of the game's opening.
	opening string
	// saved holds the files that this session wrote, and may write again.
	saved []string
	// collections holds the files of several games that it loaded from. "save!" has
	// changed one game in them, so nobody expects it to replace them all.
	collections []string
}

var errQuit = errors.New("the player quit")

// Run plays until the player quits, the input ends or ctx does.
func Run(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	first, err := game.New(game.Setup{Variant: options.Variant, FEN: options.FEN, Seed: options.Opponent.Seed})
	if err != nil {
		return err
	}
	s := &session{opponent: options.Opponent, timer: options.Timer}
	s.builtIn = game.EngineConfig{Library: options.Library}.NewEngine()
	if options.Program != nil {
		if err := options.Program.Plays(first.Variant()); err != nil {
			return err
		}
		s.outside = game.EngineConfig{Library: options.Library, Program: options.Program}.NewEngine()
		defer s.outside.Close()
	}
	s.control = options.Clock
	s.console, s.color = openConsole(in, out)

	err = s.begin(ctx, first, options.Side)
	for err == nil {
		var line string
		if line, err = s.readLine(ctx, s.prompt); err == nil {
			err = s.excuse(s.obey(ctx, strings.TrimSpace(line)))
		}
	}
	switch {
	case errors.Is(err, errQuit):
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, ctx.Err()):
		s.say("") // the shell's prompt gets a line of its own
		return nil
	}
	return err
}

// say prints a line. A broken output is noticed at the next prompt.
func (s *session) say(format string, args ...any) {
	_, _ = fmt.Fprintf(s.console, format+"\n", args...)
}

// refuse tells the player why a command was not carried out.
func (s *session) refuse(reason error) { s.say("%s", printable(reason.Error())) }

// begin replaces the game.
func (s *session) begin(ctx context.Context, g *game.Game, side position.Color) error {
	newBoard := s.game == nil || s.game.Variant() != g.Variant()
	if old := s.sitting; old.game != nil && (s.replaced == nil || len(old.game.History()) > 0) {
		s.replaced = &old
	}
	s.sitting = sitting{game: g, side: side, flipped: facing(g.Rules(), side), clocks: clocks{control: s.control}}
	s.turnBegan = time.Now()
	if s.opening = ""; s.outside != nil {
		_ = s.outside.Use(g.Rules(), func(e game.Searcher) error { e.NewGame(); return nil })
	}
	news := s.introduction()
	for _, note := range g.Notes() {
		news = append(news, fmt.Sprintf("Note: %s.", printable(note)))
	}
	if newBoard {
		news = append(news, fmt.Sprintf(`Type a move, such as %s, or "help".`, guideTo(g.Variant()).examples[side]))
	}
	return s.answer(ctx, news...)
}

// facing reports whether the board starts flipped for a side. A strip looks the
// same from both.
func facing(rules *position.Rules, side position.Color) bool {
	return side == position.Black && !rules.Twisted
}

// move plays the player's move, or says why not.
func (s *session) move(ctx context.Context, text string) error {
	if s.refuseIfOver() {
		return nil
	}
	if s.engineToMove() {
		s.say("It is still my move. Press Enter to have me try again.")
		return nil
	}
	before := s.game.Position()
	ply, err := s.game.Play(text)
	if err != nil {
		s.say("%s: %s", styled(s.color, alarm, "ILLEGAL MOVE"), printable(err.Error()))
		return nil
	}
	s.punchClock(s.side)
	played := "Your move: " + s.describeLastMove()
	if outcome := s.game.Outcome(); outcome.Over() {
		s.show(played)
		if outcome.ShareOf(s.side) > position.Draw {
			s.say("%s", styled(s.color, triumph, "CONGRATULATIONS"))
		}
		return nil
	}
	s.say("%s", played)
	if s.outsidePlays() {
		return s.answer(ctx)
	}
	done := s.think()
	remark := s.builtIn.Remark(ctx, before, ply.Move)
	done()
	s.turnBegan = time.Now() // a remark is on nobody's clock
	if remark == "" {
		return s.answer(ctx)
	}
	return s.answer(ctx, fmt.Sprintf("About %s: %s.", ply.SAN, remark))
}

// answer lets the engine move if it is its turn, and shows where that leaves
// the game. The news goes below the board, where it cannot scroll away.
func (s *session) answer(ctx context.Context, news ...string) error {
	if s.engineToMove() {
		reply, faults, err := s.reply(ctx)
		if err != nil {
			return err
		}
		if news = append(news, faults...); reply == position.NoMove || s.callFlag() {
			s.show(news...)
			return nil
		}
		if _, err := s.game.PlayMove(reply); err != nil {
			return err
		}
		s.punchClock(s.side.Other())
		news = append(news, "My move: "+s.describeLastMove())
	}
	s.show(news...)
	return nil
}
