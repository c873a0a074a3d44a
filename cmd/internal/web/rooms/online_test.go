package rooms

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyTheMoverMoves(t *testing.T) {
	h := openHall(t, Config{})
	alone := create(t, h, Request{Kind: Online})
	wantRefusal(t, alone.Move(alone.tokens[0], "e4", nil), http.StatusConflict, "when an opponent joins")
	wantRefusal(t, alone.Move(Caller{}, "e4", nil), http.StatusForbidden, "no seat")

	tb := pair(t, h, "", "")
	_, err := tb.Join("Carl", "")
	wantRefusal(t, err, http.StatusConflict, "you can watch")
	wantRefusal(t, tb.Move(alone.tokens[0], "e4", nil), http.StatusForbidden, "no seat")
	wantRefusal(t, tb.Move(Caller{Token: keyOf(tb.white().Token)}, "e4", nil), http.StatusForbidden, "no seat")
	wantRefusal(t, tb.Move(tb.black(), "e4", nil), http.StatusConflict, "not your turn")
	wantRefusal(t, tb.Move(tb.white(), "e2e5", nil), http.StatusUnprocessableEntity, "cannot play e2e5")
	wantRefusal(t, tb.Move(tb.white(), strings.Repeat("e", 65), nil), http.StatusUnprocessableEntity, "too long")
	wantRefusal(t, tb.Move(tb.white(), "e4", new(2)), http.StatusConflict, "position has changed")
	wantRefusal(t, tb.Rematch(tb.white()), http.StatusConflict, "finish this game")
	wantRefusal(t, tb.Pause(tb.white()), http.StatusConflict, "paused")
	must(t, tb.Move(tb.white(), "E2-E4", new(0)))
	wantRefusal(t, tb.TakeBack(tb.white()), http.StatusConflict, "only against the engine")
	_, err = tb.Hint(t.Context(), tb.black())
	wantRefusal(t, err, http.StatusConflict, "only against the engine")
	if got := sans(tb.view()); got != "e4" {
		t.Errorf("moves %q, want e4 alone", got)
	}
}

func TestEndingsApplyAtOnceAndInWords(t *testing.T) {
	h := openHall(t, Config{})
	for _, c := range []struct{ variant, fen, moves, result, words string }{
		{"chess", "", "f3 e5 g4 Qh4", "0-1", "checkmate"},
		{"chess", "7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", "Qg6", "1/2-1/2", "stalemate"},
		{"chess", "7k/8/8/8/8/8/r7/KN6 w - - 0 1", "Kxa2", "1/2-1/2", "insufficient material"},
		{"chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "1/2-1/2", "repetition"},
		{"chess", "7k/8/8/8/8/8/8/KR6 w - - 99 80", "Rb2", "1/2-1/2", "50-move"},
		{"mobius", strings.Repeat("4/", 68) + "3R/4/k1K1/3R/" + strings.Repeat("4/", 7) + "4 w - - 0 1", "d12d11", "3/4-1/4", "stalemate"},
	} {
		tb := pair(t, h, c.variant, c.fen)
		tb.moves(t, c.moves)
		v := tb.view()
		if v.Result != c.result || !strings.Contains(strings.ToLower(v.Ending), c.words) || len(v.Legal) > 0 || v.TimeLeft != nil {
			t.Errorf("%s: %s %q with %d legal moves, want %s by %s", c.moves, v.Result, v.Ending, len(v.Legal), c.result, c.words)
		}
		wantRefusal(t, tb.Resign(tb.white()), http.StatusConflict, "the game is over")
	}
}

func TestEachMoveHasNinetySeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		alone := create(t, h, Request{Kind: Online})
		tb := pair(t, h, "", "")
		for _, move := range []string{"e4", "e5", "Nf3"} {
			time.Sleep(89 * time.Second)
			if left := tb.view().TimeLeft; left == nil || *left != 1000 {
				t.Fatalf("before %s the time left is %v, want 1000 ms", move, left)
			}
			tb.moves(t, move)
		}
		_, changed := tb.View(0)
		start := time.Now()
		<-changed
		if v := tb.view(); time.Since(start) != 90*time.Second || v.Result != "1-0" || !strings.Contains(v.Ending, "time") {
			t.Errorf("after %v: %s %q, want White to win on time after 90s", time.Since(start), v.Result, v.Ending)
		}
		wantRefusal(t, tb.Move(tb.black(), "Nc6", nil), http.StatusConflict, "the game is over")
		if v := alone.view(); v.Ending != "" || v.TimeLeft != nil {
			t.Errorf("the clock ran with nobody to play against: %q", v.Ending)
		}
	})
}

func TestRunningOutAgainstABareKingDraws(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := pair(t, openHall(t, Config{}), "", "7k/8/8/8/8/8/8/KR6 w - - 0 1")
		time.Sleep(91 * time.Second)
		if v := tb.view(); v.Result != "1/2-1/2" {
			t.Errorf("%s %q, want a draw", v.Result, v.Ending)
		}
	})
}

func TestRematchNeedsBothAndSwapsColours(t *testing.T) {
	tb := pair(t, openHall(t, Config{}), "mobius", "")
	white := tb.white()
	tb.moves(t, "a1d79")
	must(t, tb.Resign(white))
	must(t, tb.Rematch(white))
	must(t, tb.Rematch(white))
	before := tb.view()
	if before.Round != 1 || !before.Seats[before.WhiteSeat].Rematch || before.Result != "0-1" {
		t.Fatalf("one offer gave %+v", before)
	}
	must(t, tb.Rematch(tb.black()))
	v, _ := tb.View(before.Version)
	if v.Round != 2 || tb.black() != white || v.Keep != 0 || len(v.Plies) != 1 || v.Seats[0].Rematch || v.Seats[1].Rematch {
		t.Errorf("the rematch is %+v", v)
	}
	if pgn := tb.PGN(); !strings.Contains(pgn, "1. d79 {[%clk 0:01:") || !strings.Contains(pgn, `[Round "2"]`) {
		t.Errorf("the PGN lacks a game:\n%s", pgn)
	}
}

func TestColoursAreDrawnByLot(t *testing.T) {
	h := openHall(t, Config{Seed: 1})
	var asWhite [2]int
	for range 40 {
		asWhite[pair(t, h, "", "").view().WhiteSeat]++
	}
	if min(asWhite[0], asWhite[1]) < 10 {
		t.Errorf("host and guest had White %v times", asWhite)
	}
}

func TestRequestsAreChecked(t *testing.T) {
	h := openHall(t, Config{})
	for words, request := range map[string]Request{
		"unknown kind":        {},
		"mobius":              {Kind: Engine, Variant: "shogi"},
		"level":               {Kind: Engine, Level: "grandmaster"},
		"500 to 3000":         {Kind: Engine, Level: "3001"},
		"as in 5+3":           {Kind: Online, Clock: "fast"},
		"unknown colour":      {Kind: Engine, Color: "green"},
		"king":                {Kind: Engine, FEN: "8/8/8/8/8/8/8/8 w - - 0 1"},
		"nothing to play":     {Kind: Engine, FEN: "7k/8/8/8/8/8/8/K7 w - - 0 1"},
		"queen or rook":       {Kind: Engine, Practice: "pawn"},
		"practice is chess":   {Kind: Engine, Practice: "rook", Variant: "mobius"},
		"at most 40":          {Kind: Online, Name: strings.Repeat("é", 41)},
		"control characters":  {Kind: Online, Name: "a\x1b[2J"},
		"not contain control": {Kind: Online, Name: "a\u202eb"},
	} {
		_, err := h.Create(request)
		wantRefusal(t, err, http.StatusBadRequest, words)
	}
	if name := create(t, h, Request{Kind: Online, Name: " Zoë\r\n \"Z\" "}).view().Seats[0].Name; name != `Zoë "Z"` {
		t.Errorf("the name became %q", name)
	}
}

func TestAFullRoomCanStillBeEnded(t *testing.T) {
	tb := pair(t, openHall(t, Config{}), "", "")
	tb.version = MaxEvents
	wantRefusal(t, tb.Move(tb.white(), "e4", nil), http.StatusConflict, "20,000 moves")
	must(t, tb.Resign(tb.white()))
}
