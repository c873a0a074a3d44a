package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"halftwist/position/pgn"
	"halftwist/variants"
)

func TestSkimFindsTheGamesThatReadDoes(t *testing.T) {
	const text = `My games

[White "A"] [Result "0-1"]

1. e4 {1-0} (1. d4 1-0) e5 *

[White "B"]
1. d4 d5 2. c4
1. c4 c5
1. Nf3 1/2-1/2
[White "C"] { [Event
`
	list := func(next func(*pgn.Reader) (*pgn.Game, error)) (games []string) {
		for reader := pgn.NewReader(strings.NewReader(text), "", variants.SetUp); ; {
			switch game, err := next(reader); {
			case errors.Is(err, io.EOF):
				return games
			case err != nil:
				games = append(games, err.Error())
			default:
				games = append(games, fmt.Sprint(game.Line, game.Tags, game.Result))
			}
		}
	}
	read, skimmed := list((*pgn.Reader).Read), list((*pgn.Reader).Skim)
	if len(read) != 5 || fmt.Sprint(read) != fmt.Sprint(skimmed) {
		t.Errorf("Read gives %q\nSkim gives %q", read, skimmed)
	}
}
