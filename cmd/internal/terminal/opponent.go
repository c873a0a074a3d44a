package terminal

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/search"
)

// strength names how the engine plays, as in "level Easy" or "rating 1500".
func (s *session) strength() string {
	if s.opponent.Elo != 0 {
		return fmt.Sprint("rating ", s.opponent)
	}
	return fmt.Sprint("level ", s.opponent)
}

func (s *session) level(_ context.Context, name string) error {
	if name == "" {
		s.say(`I play at %s. Type "level" and easy, normal, hard, max or a rating from %d to %d.`, s.strength(), search.MinElo, search.MaxElo)
		return nil
	}
	chosen, err := game.ParseOpponent(name)
	if err != nil {
		s.refuse(err)
		return nil
	}
	s.opponent.Level, s.opponent.Elo = chosen.Level, chosen.Elo
	s.say("I now play at %s.", s.strength())
	return nil
}

func (s *session) moveTime(_ context.Context, text string) error {
	milliseconds, err := strconv.ParseUint(strings.TrimSpace(strings.TrimSuffix(text, "ms")), 10, 32)
	switch {
	case strings.EqualFold(text, "off"):
		s.opponent.Time = 0
	case err == nil && milliseconds > 0:
		s.opponent.Time = time.Duration(milliseconds) * time.Millisecond
	case text != "":
		s.say(`Give the time in milliseconds, as in "movetime 500", or "off".`)
		return nil
	}
	if s.opponent.Time == 0 {
		s.say("At level Max I search a million positions a move, however long that takes.")
	} else {
		s.say("At level Max I think for %v a move. The others rarely need that long.", s.opponent.Time)
	}
	return nil
}

func (s *session) offerDraw(ctx context.Context, _ string) error {
	if s.refuseIfOver() {
		return nil
	}
	done := s.think()
	accepted, err := s.engine.AcceptsDraw(ctx, s.game.Position(), s.side.Other())
	switch done(); {
	case err != nil:
		return err
	case !accepted:
		s.say("No, thank you. I would like to play on.")
	case s.game.AgreeDraw() == nil:
		s.show("I accept.")
	}
	return nil
}
