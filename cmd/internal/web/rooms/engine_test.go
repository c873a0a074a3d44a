package rooms

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/cmd/internal/game"
)

func wantPlies(t *testing.T, tb table, want int) {
	t.Helper()
	if v := tb.view(); len(v.Plies)-1 != want {
		t.Fatalf("moves %q, want %d", sans(v), want)
	}
}

func TestTheEngineRepliesHintsAndTakesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := create(t, openHall(t, Config{Pace: time.Second}), Request{Kind: Engine, Level: "easy", Color: "Black"})
		token := tb.tokens[0]
		time.Sleep(time.Hour) // and no clock runs
		wantPlies(t, tb, 1)
		wantRefusal(t, tb.TakeBack(token), http.StatusConflict, "no move to take back")
		hint, err := tb.Hint(t.Context(), token)
		must(t, err)
		if !slices.Contains(tb.view().Legal, hint.UCI) {
			t.Fatalf("the hint %+v is not legal", hint)
		}

		// A reply that was being thought about must not follow the take-back.
		must(t, tb.Move(token, hint.SAN, nil))
		must(t, tb.TakeBack(token))
		time.Sleep(time.Minute)
		wantPlies(t, tb, 1)

		must(t, tb.Move(token, hint.SAN, nil))
		time.Sleep(time.Minute)
		must(t, tb.Resign(token))
		must(t, tb.TakeBack(token))
		wantPlies(t, tb, 3)
		seen := tb.view()
		must(t, tb.TakeBack(token))
		if v, _ := tb.View(seen.Version); seen.Ending != "" || v.Keep != 2 || len(v.Plies) != 0 {
			t.Errorf("after the take-back, keep %d and add %q; want 2 and nothing", v.Keep, sans(v))
		}

		must(t, tb.Resign(token))
		must(t, tb.Rematch(token))
		if v := tb.view(); v.WhiteSeat != 0 || v.Seats[1].Name != "halftwist Easy" {
			t.Errorf("the rematch is %+v", v)
		}
	})
}

func TestWatchersGetTheEngineBeforeItsNextMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{Pace: time.Second})
		tb := create(t, h, Request{Kind: Watch, Level: "2501"})
		defer tb.Attend()()
		synctest.Wait()
		// Had the move been chosen already, it would be played while the engine is held.
		must(t, h.config.Engines.Try(t.Context(), func(*game.Engine) error {
			time.Sleep(5 * time.Second)
			wantPlies(t, tb, 0)
			return nil
		}))
		time.Sleep(time.Second)
		wantPlies(t, tb, 1)
	})
}

func TestPracticeKeepsTheStrongSide(t *testing.T) {
	tb := create(t, openHall(t, Config{Seed: 3}), Request{Kind: Engine, Practice: "rook"})
	first := tb.view().Plies[0].FEN
	must(t, tb.Resign(tb.tokens[0]))
	must(t, tb.Rematch(tb.tokens[0]))
	v := tb.view()
	if fen := v.Plies[0].FEN; fen == first || !strings.Contains(fen, "R") || v.WhiteSeat != 0 {
		t.Errorf("after %s comes %s, with White in seat %d", first, fen, v.WhiteSeat)
	}
}

func TestTheEnginePlaysItselfOnlyWhileWatched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{Pace: time.Second, Seed: 5})
		tb := create(t, h, Request{Kind: Watch, Variant: "mobius", Level: "Easy"})
		time.Sleep(time.Minute)
		wantPlies(t, tb, 0)
		wantRefusal(t, tb.Move(tb.tokens[0], "a3a4", nil), http.StatusConflict, "the engine plays both sides")

		leave := tb.Attend()
		time.Sleep(7 * time.Second)
		wantPlies(t, tb, 3)
		wantRefusal(t, tb.Pause(Caller{}), http.StatusForbidden, "no seat")
		must(t, tb.Pause(tb.tokens[0]))
		time.Sleep(time.Minute)
		wantPlies(t, tb, 3)
		must(t, tb.Resume(tb.tokens[0]))
		time.Sleep(3 * time.Second)
		leave()
		time.Sleep(time.Minute)
		wantPlies(t, tb, 4)

		again := create(t, openHall(t, Config{Pace: time.Second, Seed: 5}), Request{Kind: Watch, Variant: "mobius", Level: "Easy"})
		defer again.Attend()()
		time.Sleep(9 * time.Second)
		if first, second := sans(tb.view()), sans(again.view()); first != second {
			t.Errorf("one seed gave %q and %q", first, second)
		}
	})
}
