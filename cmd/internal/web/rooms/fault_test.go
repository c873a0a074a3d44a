package rooms

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/engines"
	"halftwist/internal/fakeengine"
	"halftwist/position"
	"halftwist/search"
	"halftwist/uci/client"
)

func TestMain(m *testing.M) {
	fakeengine.Main()
	os.Exit(m.Run())
}

// hallWithFake opens a hall that offers the engine Fake.
func hallWithFake(t *testing.T, settings string) *Hall {
	t.Helper()
	config := external.Config{Command: `"` + os.Args[0] + `" ` + fakeengine.Argument + " " + settings}
	if strings.Contains(settings, "hang") {
		config.Timeouts = client.Timeouts{Stop: time.Millisecond}
	}
	program, err := external.Open(config)
	must(t, err)
	t.Cleanup(program.Close)
	return openHall(t, Config{Engines: engines.New(engines.Config{Size: 1, Programs: []*external.Program{program}})})
}

func (tb table) await(t *testing.T, reached func(View) bool) View {
	t.Helper()
	for timeout := time.After(time.Minute); ; {
		v, changed := tb.View(0)
		if reached(v) {
			return v
		}
		select {
		case <-changed:
		case <-timeout:
			t.Fatalf("stuck after %q with %+v", sans(v), v)
		}
	}
}

func isHalted(v View) bool { return v.Halted }

func hasPlies(count int) func(View) bool { return func(v View) bool { return len(v.Plies) == count+1 } }

func TestAFailedEngineIsNamedAndTheGameGoesOn(t *testing.T) {
	for fault, words := range map[string]string{
		"crash": "Fake has crashed", "hang": "Fake has stopped answering", "flood": "Fake has flooded", "illegal": "Fake played the illegal move",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			request := Request{Kind: Engine, Engine: "Fake", Level: "Easy"}
			if fault != "hang" {
				request.Clock = "60"
			}
			tb := create(t, hallWithFake(t, "ply=1 fault="+fault), request)
			wantRefusal(t, tb.Substitute(tb.white()), http.StatusConflict, "no outside engine")
			tb.moves(t, "e4")
			v := tb.await(t, isHalted)
			if !strings.HasPrefix(v.Fault, words) || v.Ending != "" || v.TimeLeft != nil || v.Clocks != nil && v.Clocks[1] != time.Hour.Milliseconds() {
				t.Errorf("after the fault: %+v", v)
			}
			if pgn := tb.PGN(); !strings.Contains(pgn, `[Black "Fake"]`) || !strings.Contains(pgn, "1. e4") {
				t.Errorf("saved\n%s", pgn)
			}

			must(t, tb.Resume(tb.white()))
			tb.await(t, isHalted)
			must(t, tb.Substitute(tb.white()))
			tb.await(t, hasPlies(2))
			tb.Room = find(t, reopen(t, tb.hall), tb.id)
			if v := tb.view(); v.Fault != "" || v.Seats[1].Name != "halftwist Easy" || !strings.Contains(tb.PGN(), `[Black "Fake, then halftwist Easy"]`) {
				t.Errorf("after a restart: %+v\n%s", v, tb.PGN())
			}
		})
	}
}

func TestAtTheEndOfItsTimeAHungEngineIsNamedAndASlowOneLoses(t *testing.T) {
	for _, fault := range []string{"hang", "slow"} {
		tb := create(t, hallWithFake(t, "fault="+fault), Request{Kind: Engine, Engine: "Fake", Clock: "60"})
		tb.mu.Lock()
		tb.banks[0][position.Black] = 50 * time.Millisecond
		tb.mu.Unlock()
		tb.moves(t, "e4")
		v := tb.await(t, func(v View) bool { return v.Halted || v.Ending != "" })
		named := strings.HasPrefix(v.Fault, "Fake has") && v.Ending == "" && v.Clocks[position.Black] == 50
		if lost := strings.Contains(v.Ending, "time") && len(v.Plies) == 2; named != (fault == "hang") || lost != (fault == "slow") {
			t.Errorf("%s: %+v", fault, v)
		}
	}
}

func TestARoomOutlivesItsEngine(t *testing.T) {
	h := hallWithFake(t, "")
	for _, name := range []string{os.Args[0], "fake", "Fake --help"} {
		_, err := h.Create(Request{Kind: Watch, BlackEngine: name})
		wantRefusal(t, err, http.StatusBadRequest, "there is no engine")
	}
	tb := create(t, h, Request{Kind: Engine, Engine: "Fake", Variant: "mobius"})
	tb.moves(t, "b5")
	tb.await(t, hasPlies(2))

	must(t, h.Close())
	bare := openHall(t, Config{Dir: h.config.Dir})
	tb.Room = find(t, bare, tb.id)
	tb.moves(t, "c5")
	if v := tb.await(t, isHalted); !strings.Contains(v.Fault, `no engine "Fake"`) {
		t.Errorf("the fault is %q", v.Fault)
	}

	must(t, bare.Close())
	tb.Room = find(t, openHall(t, h.config), tb.id)
	if v := tb.await(t, hasPlies(4)); v.Seats[1].Engine != "Fake" {
		t.Errorf("the seat is %+v", v.Seats[1])
	}
}

func TestAnEngineCannotSitOutItsClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		ctx, cancel := withinReason(t.Context(), "Fake", game.Opponent{Clock: &search.Clock{Remaining: 3 * time.Minute}})
		defer cancel()
		if <-ctx.Done(); time.Since(start) != time.Minute {
			t.Errorf("it was given %v", time.Since(start))
		}
	})
}
