package archive

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/cmd/internal/match/internal/settings"
)

const savedGame = `[Event "halftwist match"]
[Result "0-1"]
[Termination "normal"]
[MatchId "halftwist1-abc-7-1"]
[MatchGame "1"]

1. f3 {book} e5 2. g4 {-1.00/3 0.001s} Qh4# {Black mates} 0-1

`

func resume(match *settings.Match) (*History, error) {
	w, err := Claim(match)
	if err != nil {
		return nil, err
	}
	history, err := Recover(match, "abc")
	if err == nil {
		_, err = w.Begin(history.Run, nil)
	}
	return history, errors.Join(err, w.Close())
}

// Whatever a file holds, recovery only mends its end, counts each game once, and
// finds the same games the next time.
func FuzzRecover(f *testing.F) {
	second := strings.Replace(savedGame, `Game "1"`, `Game "2"`, 1)
	f.Add(savedGame + second + savedGame)
	f.Add(savedGame + second[:len(second)-20])
	f.Add(savedGame + second[:30] + "\x00\x00")
	f.Add("[Event \"other\"]\r\n\r\n1. e4 {")
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), "games.pgn")
		match, err := settings.Parse([]string{"-resume", "-pgnout", "file=" + path})
		if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal(err)
		}
		first, err := resume(match)
		left, _ := os.ReadFile(path)
		if !strings.HasPrefix(text, strings.TrimSuffix(string(left), "\n\n")) || err != nil && string(left) != text {
			t.Fatalf("left %q, with %v", left, err)
		}
		if err != nil {
			return
		}
		seen := map[int]bool{}
		for _, game := range first.Games {
			if seen[game.Number] || game.Number < 1 {
				t.Errorf("found %+v", first.Games)
			}
			seen[game.Number] = true
		}
		if strings.HasPrefix(text, savedGame) && len(left) < len(strings.TrimSpace(savedGame)) {
			t.Errorf("a whole game was cut to %q", left)
		}
		if again, err := resume(match); err == nil && !slices.Equal(again.Games, first.Games) {
			t.Errorf("found %+v, and then %+v", first.Games, again.Games)
		}
	})
}
