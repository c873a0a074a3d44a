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

func (s *session) level(ctx context.Context, name string) error {
	if name == "" && s.outsidePlays() {
		s.say(`I am %s. Type "level" and a level or a rating for halftwist to take over.`, s.opponentName())
		return nil
	}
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
	if s.outsidePlays() {
		s.benched = true
		return s.answer(ctx, fmt.Sprintf(`halftwist takes over, at %s. Type "engine" to bring back %s.`, s.strength(), s.outside.Config().Name()))
	}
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
	switch {
	case s.outsidePlays() && s.opponent.Time == 0:
		s.say("I think for a second a move, or as the clock allows.")
	case s.outsidePlays():
		s.say("I think for %v a move.", s.opponent.Time)
	case s.opponent.Time == 0:
		s.say("At level Max I search a million positions a move, however long that takes.")
	default:
		s.say("At level Max I think for %v a move. The others rarely need that long.", s.opponent.Time)
	}
	return nil
}

func (s *session) offerDraw(ctx context.Context, _ string) error {
	if s.refuseIfOver() {
		return nil
	}
	done := s.think()
	accepted, err := s.engine().AcceptsDraw(ctx, s.game.Position(), s.side.Other())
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
