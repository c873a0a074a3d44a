package pgn_test

import (
	"fmt"
	"strings"
	"testing"

	"halftwist/position/pgn"
)

func readSplit(text string) (games []*pgn.Game, faults []error, joined string) {
	for source, err := range pgn.Split(strings.NewReader(text), "f.pgn", setUp) {
		var game *pgn.Game
		if err == nil {
			game, err = source.Read("f.pgn", setUp)
		}
		if joined += source.Text; err != nil {
			faults = append(faults, err)
		} else {
			games = append(games, game)
		}
	}
	return games, faults, joined
}

func TestSplitAgreesWithTheReaderAndLosesNothing(t *testing.T) {
	const text = `My games
[Event "a"] 1. e4 1-0 [Event "b"] 1. d4 0-1
% aside

{about c}
[Event "c"]
1. e4 {lost
[Event "d"]

1. e4 (1. e5) e5 2. Ke3 *
1. c4 Ke5
1. f4 f5 *

{the end}
`
	games, faults := readAll(text)
	split, splitFaults, joined := readSplit(text)
	if summary(split) != "e4 1-0 | d4 0-1 | f4 f5 *" || len(faults) != 3 || fmt.Sprint(splitFaults) != fmt.Sprint(faults) ||
		split[2].Line != games[2].Line || joined != text {
		t.Errorf("got %q and %v, want %q and %v, from:\n%s", summary(split), splitFaults, summary(games), faults, joined)
	}
}
