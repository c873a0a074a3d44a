package rooms

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestADrawOfferStandsUntilTheOpponentMoves(t *testing.T) {
	h := openHall(t, Config{})
	tb := pair(t, h, "", "")
	white := func() SeatView { return tb.view().Seats[tb.view().WhiteSeat] }
	wantRefusal(t, tb.Draw(Caller{}), http.StatusForbidden, "no seat")
	must(t, tb.Draw(tb.white()))
	must(t, tb.Draw(tb.white()))
	if tb.moves(t, "e4"); !white().Draw {
		t.Fatal("the offer did not outlast its own side's move")
	}
	if tb.moves(t, "e5"); white().Draw || !white().Declined {
		t.Fatalf("after the opponent's move: %+v", white())
	}
	wantRefusal(t, tb.Draw(tb.white()), http.StatusConflict, "make a move")

	tb.moves(t, "Nf3")
	must(t, tb.Draw(tb.white()))
	tb.Room = find(t, reopen(t, h), tb.id)
	must(t, tb.Draw(tb.black()))
	tb.Room = find(t, reopen(t, tb.hall), tb.id)
	wantEnding(t, tb, "1/2-1/2", "agreement")
	if white().Draw || white().Rematch || !strings.Contains(tb.PGN(), `[Result "1/2-1/2"]`) {
		t.Errorf("the game ends with %+v and\n%s", white(), tb.PGN())
	}
	wantRefusal(t, tb.Draw(tb.white()), http.StatusConflict, "the game is over")
}

func TestTheEngineAnswersADrawOffer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		ahead := create(t, h, Request{Kind: Engine, Level: "Easy", FEN: "3qk3/8/8/8/8/8/8/4K3 w - - 0 1"})
		behind := create(t, h, Request{Kind: Engine, Level: "Easy", FEN: "4k3/8/8/8/8/8/8/3QK3 w - - 0 1"})
		must(t, ahead.Draw(ahead.tokens[0]))
		must(t, behind.Draw(behind.tokens[0]))
		synctest.Wait()
		wantEnding(t, behind, "1/2-1/2", "agreement")
		if v := ahead.view(); v.Ending != "" || !v.Seats[0].Declined {
			t.Errorf("a queen up, the engine's answer was %+v", v)
		}
		ahead.moves(t, "Ke2")
		synctest.Wait()
		wantPlies(t, ahead, 2)
	})
}

func TestARematchOfferLastsOnlyWhileItsPlayerStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := pair(t, openHall(t, Config{}), "", "")
		ann, bob := tb.tokens[0], tb.tokens[1]
		wantOffers := func(fromAnn, fromBob bool) {
			t.Helper()
			if v := tb.view(); v.Seats[0].Rematch != fromAnn || v.Seats[1].Rematch != fromBob || v.Round != 1 {
				t.Fatalf("game %d has the seats %+v", v.Round, v.Seats)
			}
		}
		must(t, tb.Resign(ann))
		must(t, tb.Rematch(ann))
		must(t, tb.Decline(ann))
		wantOffers(false, false)

		must(t, tb.Rematch(ann))
		for range 10 {
			time.Sleep(absence / 2)
			tb.greetAs(t, ann)
		}
		wantOffers(true, false)
		time.Sleep(absence + time.Second)
		must(t, tb.Rematch(bob))
		wantOffers(false, true)
		must(t, tb.Decline(ann))
		if wantOffers(false, false); !tb.view().Seats[1].Declined {
			t.Error("Bob is not told")
		}
	})
}

func TestNobodyLosesAGameThatBeganAfterTheyLeft(t *testing.T) {
	for _, returns := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			tb := create(t, openHall(t, Config{}), Request{Kind: Online})
			host := tb.tokens[0]
			wantGame := func() {
				t.Helper()
				if returns {
					tb.greetAs(t, host)
				}
				if tb.view().WhiteSeat == 1 {
					tb.moves(t, "e4")
				}
				time.Sleep(91 * time.Second)
				tb.Room = find(t, reopen(t, tb.hall), tb.id)
				if returns {
					wantEnding(t, tb, []string{"0-1", "1-0"}[tb.view().WhiteSeat], "on time")
				} else {
					wantEnding(t, tb, "*", "Called off")
				}
				wantRefusal(t, tb.Move(host, "a4", nil), http.StatusConflict, "the game is over")
			}
			tb.greetAs(t, host)
			tb.join(t)
			wantGame()
			must(t, tb.Rematch(host))
			must(t, tb.Rematch(tb.tokens[1]))
			wantGame()
		})
	}
}

func TestARestartDoesNotForgetWhoHasLeft(t *testing.T) {
	for story, ending := range map[string]string{
		"restart join":                "Called off",
		"join restart":                "Called off",
		"restart join restart":        "Called off",
		"restart join return":         "on time",
		"join restart return":         "on time",
		"join draw restart":           "on time",
		"join resign rematch restart": "Called off",
		"join resign restart rematch": "Called off",
	} {
		synctest.Test(t, func(t *testing.T) {
			tb := create(t, openHall(t, Config{}), Request{Kind: Online})
			host := tb.tokens[0]
			tb.greetAs(t, host)
			for step := range strings.FieldsSeq(story) {
				switch step {
				case "restart":
					tb.Room = find(t, reopen(t, tb.hall), tb.id)
				case "join":
					tb.join(t)
				case "return":
					tb.greetAs(t, host)
				case "draw":
					must(t, tb.Draw(host))
				case "resign":
					must(t, tb.Resign(host))
				case "rematch":
					must(t, tb.Rematch(host))
					must(t, tb.Rematch(tb.tokens[1]))
				}
			}
			if tb.view().WhiteSeat == 1 {
				tb.moves(t, "e4")
			}
			time.Sleep(91 * time.Second)
			if got := tb.view().Ending; !strings.Contains(got, ending) {
				t.Errorf("%s: the ending is %q, want %q", story, got, ending)
			}
		})
	}
}

func TestARequestSentAgainActsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		tb := create(t, h, Request{Kind: Engine, Level: "Easy"})
		as := func(receipt string) Caller { return Caller{Token: tb.tokens[0].Token, Receipt: receipt} }
		for _, move := range []string{"a3", "h3", "a3"} {
			must(t, tb.Move(as(move), move, nil))
			synctest.Wait()
		}
		wantPlies(t, tb, 4)
		must(t, tb.TakeBack(as("undo")))
		tb.Room = find(t, reopen(t, h), tb.id)
		must(t, tb.TakeBack(as("undo")))
		wantPlies(t, tb, 2)
		if receipt := tb.view().Seats[0].Receipt; receipt != "undo" {
			t.Errorf("the last receipt is %q", receipt)
		}
		wantRefusal(t, tb.TakeBack(Caller{Receipt: "undo"}), http.StatusForbidden, "no seat")
		wantRefusal(t, tb.TakeBack(as(strings.Repeat("x", 65))), http.StatusBadRequest, "at most 64")
	})
}

func TestAGuestWhoChoseTheTokenCanJoinAgain(t *testing.T) {
	tb := create(t, openHall(t, Config{}), Request{Kind: Online})
	_, err := tb.Join("Bob", "secret")
	wantRefusal(t, err, http.StatusBadRequest, "26 to 128")
	_, err = tb.Join("Bob", tb.tokens[0].Token)
	wantRefusal(t, err, http.StatusConflict, "the other seat")
	token := strings.Repeat("b", 32)
	for range 2 {
		if ticket, err := tb.Join("Bob", token); err != nil || ticket != (Ticket{tb.id, 1, token}) || tb.view().Version != 2 {
			t.Fatalf("got %+v, %v", ticket, err)
		}
	}
	_, err = tb.Join("Carl", strings.Repeat("c", 32))
	wantRefusal(t, err, http.StatusConflict, "you can watch")
}

func TestAnAnswerMeetsOnlyTheOfferThatWasSeen(t *testing.T) {
	tb := pair(t, openHall(t, Config{}), "", "")
	ann, bob := tb.tokens[0], tb.tokens[1]
	for _, ask := range []func(Caller) error{tb.Draw, tb.Rematch} {
		must(t, ask(ann))
		late := Caller{Token: bob.Token, Offer: tb.view().Version}
		must(t, tb.Decline(ann))
		wantRefusal(t, ask(late), http.StatusConflict, "no longer stands")

		must(t, ask(ann))
		before := tb.view().Version
		wantRefusal(t, ask(late), http.StatusConflict, "no longer stands")
		must(t, tb.Decline(late))
		if after := tb.view(); after.Version != before {
			t.Errorf("a late answer changed the seats to %+v", after.Seats)
		}
		must(t, ask(Caller{Token: bob.Token, Offer: before}))
	}
	if v := tb.view(); v.Round != 2 {
		t.Errorf("the draw and the rematch led to game %d", v.Round)
	}
}
