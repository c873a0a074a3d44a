package rooms

import (
	"errors"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/cmd/internal/game"
)

func wantClocks(t *testing.T, tb table, white, black time.Duration, running bool) {
	t.Helper()
	if v := tb.view(); !slices.Equal(v.Clocks, []int64{white.Milliseconds(), black.Milliseconds()}) || (v.TimeLeft != nil) != running {
		t.Fatalf("clocks %v ms, running %v; want %v and %v, %v", v.Clocks, v.TimeLeft != nil, white, black, running)
	}
}

func wantEnding(t *testing.T, tb table, result, words string) {
	t.Helper()
	if v := tb.view(); v.Result != result || !strings.Contains(v.Ending, words) || (v.Ending == "") != (words == "") {
		t.Fatalf("%s %q, want %s %q", v.Result, v.Ending, result, words)
	}
}

func TestAClockGainsItsIncrementAndSurvivesARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		tb := create(t, h, Request{Kind: Online, Clock: "5 + 3"})
		time.Sleep(time.Hour)
		tb.join(t)
		time.Sleep(100 * time.Second) // more than a move has in other rooms
		tb.moves(t, "e4")
		time.Sleep(time.Second)
		tb.moves(t, "e5")
		time.Sleep(3 * time.Second)
		wantClocks(t, tb, 200*time.Second, 302*time.Second, true)

		tb.Room = find(t, reopen(t, h), tb.id)
		wantClocks(t, tb, 203*time.Second, 302*time.Second, true)
		time.Sleep(204 * time.Second)
		wantEnding(t, tb, "0-1", "on time")
		tb.Room = find(t, reopen(t, tb.hall), tb.id)
		wantClocks(t, tb, 0, 302*time.Second, false)
		if pgn := tb.PGN(); !strings.Contains(pgn, `[TimeControl "300+3"]`) {
			t.Errorf("the PGN is\n%s", pgn)
		}
		must(t, tb.Rematch(tb.white()))
		must(t, tb.Rematch(tb.black()))
		wantClocks(t, tb, 5*time.Minute, 5*time.Minute, true)
	})
}

func TestAGameEndedInMidTurnKeepsItsClocksThroughARestart(t *testing.T) {
	for name, end := range map[string]func(table) error{
		"the mover resigns": func(tb table) error { return tb.Resign(tb.white()) },
		"the other resigns": func(tb table) error { return tb.Resign(tb.black()) },
		"agreed":            func(tb table) error { return errors.Join(tb.Draw(tb.white()), tb.Draw(tb.black())) },
	} {
		for _, clock := range []string{"", "1.5+0"} {
			t.Run(name+" "+clock, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					tb := create(t, openHall(t, Config{}), Request{Kind: Online, Clock: clock})
					tb.join(t)
					time.Sleep(20 * time.Second)
					must(t, end(tb))
					time.Sleep(5 * time.Second)
					wantClocks(t, tb, 70*time.Second, 90*time.Second, false)
					tb.Room = find(t, reopen(t, tb.hall), tb.id)
					wantClocks(t, tb, 70*time.Second, 90*time.Second, false)
				})
			})
		}
	}
}

func TestOffersWinNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := pair(t, openHall(t, Config{}), "", "")
		time.Sleep(60 * time.Second)
		must(t, tb.Draw(tb.white()))
		must(t, tb.Decline(tb.white()))
		wantClocks(t, tb, 30*time.Second, 90*time.Second, true)
		time.Sleep(31 * time.Second)
		wantEnding(t, tb, "0-1", "on time")
		wantClocks(t, tb, 0, 90*time.Second, false)
	})
}

func TestAClockAgainstARating(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		tb := create(t, h, Request{Kind: Engine, Level: "1200", Clock: "1+2"})
		if name := tb.view().Seats[1].Name; name != "halftwist 1200" {
			t.Errorf("the engine is called %q", name)
		}
		// The engine does not pay for its wait while every search is taken.
		for range 2 {
			go func() {
				_ = h.config.Engines.Quick().Queue(t.Context(), func(*game.Engine) error { time.Sleep(time.Hour); return nil })
			}()
		}
		time.Sleep(10 * time.Second)
		tb.moves(t, "e4")
		time.Sleep(time.Hour - 5*time.Second)
		wantClocks(t, tb, 47*time.Second, 62*time.Second, true)

		time.Sleep(time.Minute)
		wantEnding(t, tb, "0-1", "on time")
		must(t, tb.TakeBack(tb.tokens[0]))
		wantClocks(t, tb, 52*time.Second, 62*time.Second, true)
		must(t, tb.TakeBack(tb.tokens[0]))
		wantClocks(t, tb, time.Minute, time.Minute, true)
	})
}

func TestTheClockWaitsForTheDisk(t *testing.T) {
	for _, clock := range []string{"", "1.5+0"} {
		for _, triesToMove := range []bool{true, false} {
			synctest.Test(t, func(t *testing.T) {
				tb := create(t, openHall(t, Config{}), Request{Kind: Online, Clock: clock})
				tb.join(t)
				path, away := tb.journal.path, tb.journal.path+".away"
				saved := readFile(t, path)
				must(t, os.Rename(path, away))
				time.Sleep(80 * time.Second)
				if triesToMove {
					wantRefusal(t, tb.Move(tb.white(), "e4", nil), http.StatusInsufficientStorage, "nothing was changed")
					wantClocks(t, tb, 90*time.Second, 90*time.Second, false)
				}
				time.Sleep(time.Hour + time.Second)
				if v := tb.view(); !strings.Contains(v.Trouble, "cannot save") {
					t.Errorf("the trouble is %q", v.Trouble)
				}

				must(t, os.Rename(away, path))
				time.Sleep(retryDelay)
				wantClocks(t, tb, 89*time.Second, 90*time.Second, true)
				if !slices.Equal(readFile(t, path), saved) || tb.view().Trouble != "" {
					t.Error("the wait left a trace")
				}
				tb.moves(t, "e4")
			})
		}
	}
}
