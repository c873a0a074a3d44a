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

func TestSkimTellsRepeatedGames(t *testing.T) {
	digests := map[uint64]int{}
	for _, moves := range []string{
		"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Bb4 6. d3 Bc3 *",
		"1.e4 {a} e5 2.Nf3! Nc6 (2... d6 3. d4 exd4) 3.Bb5 N a6 $1\n4.Bc6+ 4... dc6 {b\nc} 5.0-0 Bb4 6 d3 Bc3 1-0",
		"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Bb4 6. d4 Bc3 *",
	} {
		game, err := pgn.NewReader(strings.NewReader(moves), "", variants.SetUp).Skim()
		if err != nil || game.Plies != 12 {
			t.Fatalf("%q: got %+v, %v", moves, game, err)
		}
		digests[game.Digest]++
	}
	if len(digests) != 2 {
		t.Errorf("got %v", digests)
	}
}
