package terminal

import (
	"context"
	"fmt"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// engines are the built-in engine, and the outside one if there is one.
type engines struct {
	builtIn, outside *game.Engine
	// benched is set once the player has asked for a level instead.
	benched bool
}

// engine returns the one that plays this game, and gives its hints.
func (s *session) engine() *game.Engine {
	if s.outside == nil || s.benched || s.outside.Config().Plays(s.game.Rules()) != nil {
		return s.builtIn
	}
	return s.outside
}

func (s *session) outsidePlays() bool { return s.engine() == s.outside }

// opponentName is the engine's name in a saved game.
func (s *session) opponentName() string {
	if s.outsidePlays() {
		return s.outside.Config().Name()
	}
	return fmt.Sprintf("%s (%v)", s.builtIn.Config().Name(), s.opponent)
}

// introduction says who plays what.
func (s *session) introduction() []string {
	if s.outsidePlays() {
		return []string{fmt.Sprintf("I am %s, and play %v. You play %v.", s.opponentName(), s.side.Other(), s.side)}
	}
	var lines []string
	if s.outside != nil && !s.benched {
		lines = append(lines, fmt.Sprintf("%v. So halftwist takes over.", s.outside.Config().Plays(s.game.Rules())))
	}
	return append(lines, fmt.Sprintf("I play %v at %s, with seed %d. You play %v.", s.side.Other(), s.strength(), s.opponent.Seed, s.side))
}

func (s *session) recallOutside(ctx context.Context, _ string) error {
	if s.outside == nil {
		s.say(`To play another engine, start with "halftwist play --engine PROGRAM".`)
		return nil
	}
	s.benched = false
	return s.answer(ctx, s.introduction()...)
}

// reply asks for the engine's move, and asks again after a fault, which is on
// nobody's clock. It returns NoMove if that fails too.
func (s *session) reply(ctx context.Context) (move position.Move, news []string, err error) {
	for _, next := range []string{"It was started again.", `The game is kept: press Enter to try again, or type "level" and a level for halftwist to take over.`} {
		done := s.think()
		s.opponent.Clock = s.engineClock()
		move, err = s.engine().Reply(ctx, s.game.Position(), s.opponent)
		if done(); !external.IsFault(err) || ctx.Err() != nil {
			return move, news, err
		}
		s.turnBegan = time.Now()
		news = append(news, fmt.Sprintf("%s: %v.", styled(s.color, alarm, "ENGINE FAULT"), err), next)
	}
	return position.NoMove, news, nil
}

// engineToMove holds at a prompt only if the engine has failed to move.
func (s *session) engineToMove() bool { return s.game.Turn() != s.side && !s.game.Outcome().Over() }

// excuse tells of an outside engine's fault, and returns any other error.
func (s *session) excuse(err error) error {
	if external.IsFault(err) {
		s.say("%s: %v.\nThe game is kept, and the engine starts again when it is next needed.", styled(s.color, alarm, "ENGINE FAULT"), err)
		return nil
	}
	return err
}
