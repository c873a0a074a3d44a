package rooms

import (
	"bytes"
	"errors"
	"log"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// playedRoom has been through every event of an online room.
func playedRoom(t testing.TB, h *Hall) table {
	t.Helper()
	tb := pair(t, h, "chess960", "")
	tb.moves(t, "a3 a6")
	must(t, tb.Resign(tb.white()))
	must(t, tb.Rematch(tb.white()))
	must(t, tb.Rematch(tb.black()))
	tb.moves(t, "h3 h6 h4")
	return tb
}

func TestARestartBringsEverythingBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{Pace: time.Hour})
		tb := playedRoom(t, h)
		solo := create(t, h, Request{Kind: Engine, Level: "Easy"})
		solo.moves(t, "d4")
		before, pgn := tb.view(), tb.PGN()
		time.Sleep(80 * time.Second)
		must(t, h.Close())
		time.Sleep(20 * time.Hour)

		h = reopen(t, h)
		time.Sleep(time.Hour) // the clock waits for a visitor
		tb.Room, solo.Room = find(t, h, tb.id), find(t, h, solo.id)
		if after := tb.view(); !reflect.DeepEqual(before, after) || tb.PGN() != pgn {
			t.Errorf("before: %+v\n%s\nafter: %+v\n%s", before, pgn, after, tb.PGN())
		}
		tb.moves(t, "h5")
		time.Sleep(2 * time.Hour)
		wantPlies(t, solo, 2)

		tb.Room = find(t, reopen(t, h), tb.id)
		if v := tb.view(); v.Result != "0-1" {
			t.Errorf("the loss on time came back as %s %q", v.Result, v.Ending)
		}
		if saved := string(readFile(t, tb.journal.path)); strings.Contains(saved, tb.tokens[0].Token) || strings.Contains(saved, tb.tokens[1].Token) {
			t.Error("a token is saved as it is")
		}
	})
}

func TestACrashInAnyWriteLosesOnlyThatWrite(t *testing.T) {
	h := openHall(t, Config{})
	tb := playedRoom(t, h)
	must(t, h.Close())
	whole := readFile(t, tb.journal.path)
	for cut := len(whole); bytes.Count(whole[:cut], []byte("\n")) >= 2; cut -= 7 {
		must(t, os.WriteFile(tb.journal.path, whole[:cut], 0o600))
		r := h.newRoom(tb.id)
		must(t, r.journal.load(r.apply))
		events := bytes.Count(whole[:cut], []byte("\n")) - 1
		must(t, r.journal.add(event{Type: offered}))
		again := h.newRoom(tb.id)
		must(t, again.journal.load(again.apply))
		if r.version != events || again.version != events+1 {
			t.Fatalf("cut at byte %d: %d events, then %d; want %d, then one more", cut, r.version, again.version, events)
		}
	}
}

func TestDamagedFilesAreNamedAndLeftAlone(t *testing.T) {
	var logged bytes.Buffer
	h := openHall(t, Config{Log: log.New(&logged, "", 0)})
	tb := playedRoom(t, h)
	good := string(readFile(t, tb.journal.path))
	damaged := map[string][2]string{
		"newer":   {strings.Replace(good, "room 3", "room 4", 1), "newer.room:1: saved in format 4"},
		"foreign": {"1. e4 e5\n", "foreign.room:1: not a saved room"},
		"empty":   {"", "empty.room: holds no game"},
		"illegal": {strings.Replace(good, "a7a6", "a7a3", 1), `illegal.room:5: move "a7a3"`},
		"garbled": {strings.Replace(good, `{"type":"join"`, "\x00", 1), "garbled.room:3: invalid character"},
	}
	for id, c := range damaged {
		must(t, os.WriteFile(h.path(id+journalSuffix), []byte(c[0]), 0o600))
	}
	must(t, os.WriteFile(h.path("windows"+journalSuffix), []byte("\ufeff"+strings.ReplaceAll(good, "\n", "\r\n\r\n")), 0o600))

	h = reopen(t, h)
	for id, c := range damaged {
		if !strings.Contains(logged.String(), c[1]) || string(readFile(t, h.path(id+journalSuffix))) != c[0] {
			t.Errorf("%s was changed, or the log lacks %q:\n%s", id, c[1], &logged)
		}
	}
	if got := find(t, h, "windows").PGN(); got != find(t, h, tb.id).PGN() {
		t.Errorf("with CRLF the room reads as\n%s", got)
	}
}

func TestWhatCannotBeSavedDoesNotHappen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := create(t, openHall(t, Config{Pace: time.Second}), Request{Kind: Engine, Level: "Easy"})
		path, away := tb.journal.path, tb.journal.path+".away"
		must(t, os.Rename(path, away))
		wantRefusal(t, tb.Move(tb.tokens[0], "e4", nil), http.StatusInsufficientStorage, "nothing was changed")
		wantPlies(t, tb, 0)
		must(t, os.Rename(away, path))
		tb.moves(t, "e4")

		must(t, os.Rename(path, away))
		time.Sleep(time.Minute)
		if v := tb.view(); !strings.Contains(v.Trouble, "cannot save") || len(v.Plies) != 2 {
			t.Errorf("moves %q, trouble %q", sans(v), v.Trouble)
		}
		must(t, os.Rename(away, path))
		time.Sleep(time.Minute)
		wantPlies(t, tb, 2)
	})
}

func TestIdleRoomsExpireAndLeaveTheirGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{MaxRooms: 3})
		unjoined, played := create(t, h, Request{Kind: Online}), playedRoom(t, h)
		adjourned := create(t, h, Request{Kind: Engine, Level: "Easy"})
		adjourned.moves(t, "e4")
		time.Sleep(23 * time.Hour)
		pgn := find(t, h, played.id).PGN()

		time.Sleep(2 * time.Hour)
		for _, tb := range []table{unjoined, played} {
			_, err := h.Room(tb.id)
			wantRefusal(t, err, http.StatusNotFound, "expired")
			if _, changed := tb.View(0); changed != nil {
				t.Error("an expired room keeps its watchers")
			}
		}
		if kept := readFile(t, h.path("expired/"+played.id+".pgn")); string(kept) != pgn {
			t.Errorf("kept\n%s\nwant\n%s", kept, pgn)
		}
		create(t, h, Request{Kind: Online})
		find(t, h, adjourned.id)

		must(t, h.Close())
		time.Sleep(30 * 24 * time.Hour)
		h = reopen(t, h)
		synctest.Wait()
		if left := h.all(); len(left) > 0 {
			t.Errorf("%d rooms outlived a month", len(left))
		}
	})
}

func TestOnlyRoomsWithoutAGameMakeWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{MaxRooms: 6, MoveTime: 10 * time.Hour})
		online, adjourned := pair(t, h, "", ""), create(t, h, Request{Kind: Engine, Level: "Easy"})
		adjourned.moves(t, "e4")
		untouched, hosted, finished := create(t, h, Request{Kind: Engine}), create(t, h, Request{Kind: Online}), pair(t, h, "", "")
		finished.moves(t, "f3 e5 g4 Qh4")
		time.Sleep(time.Minute)
		abandoned := create(t, h, Request{Kind: Online})
		hosted.greetAs(t, hosted.tokens[0])

		wantToGo := func(tb table) {
			t.Helper()
			find(t, h, tb.id)
			pair(t, h, "", "")
			_, err := h.Room(tb.id)
			wantRefusal(t, err, http.StatusNotFound, "no such room")
		}
		wantFull := func() {
			t.Helper()
			_, err := h.Create(Request{Kind: Online})
			wantRefusal(t, err, http.StatusServiceUnavailable, "the server is full")
		}
		for _, tb := range []table{finished, abandoned, hosted} {
			wantToGo(tb)
		}
		wantFull()
		time.Sleep(forgottenLimit)
		wantToGo(untouched)
		wantFull()
		online.moves(t, "e4")
		adjourned.moves(t, "a3")
		if kept := readFile(t, h.path("expired/"+finished.id+".pgn")); !bytes.Contains(kept, []byte("Qh4#")) {
			t.Errorf("of the finished game there is left\n%s", kept)
		}
	})
}

func TestAListingStartsNoClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := pair(t, openHall(t, Config{}), "", "")
		tb.moves(t, "e4")
		h := reopen(t, tb.hall)
		for range 2 {
			if list, err := h.Summaries([]string{"none", tb.id}); err != nil || len(list) != 1 || list[0].Last.SAN != "e4" || list[0].Ending != "" {
				t.Fatalf("listed %+v, %v", list, err)
			}
			time.Sleep(time.Hour)
		}
	})
}

func TestARoomInFormatOneTakesEveryNewEvent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		const deal = `"deal":{"fen":"4k3/7p/8/8/8/8/4P3/4K3 w - - 0 1","whiteSeat":0,"seed":"1"}`
		saved := strings.ReplaceAll(`halftwist-room 1
{"type":"open",AT,"terms":{"kind":"online","variant":"chess","levels":["",""]},"person":{"name":"Ann","key":"`+keyOf("ann")+`"},`+deal+`}
{"type":"join",AT,"seat":1,"person":{"name":"Bob","key":"`+keyOf("bob")+`"},`+deal+`}
{"type":"move",AT,"move":"e2e4"}
{"type":"timeout",AT}
{"type":"offer",AT,"seat":1}
`, "AT", `"at":"2000-01-01T00:00:00Z"`)
		must(t, os.WriteFile(h.path("old"+journalSuffix), []byte(saved), 0o600))
		tb := table{find(t, reopen(t, h), "old"), [2]Caller{{Token: "ann"}, {Token: "bob"}}}
		wantEnding(t, tb, "1-0", "on time")
		wantClocks(t, tb, 90*time.Second, 0, false)
		must(t, tb.Rematch(tb.tokens[0]))
		must(t, tb.Draw(tb.black()))
		must(t, tb.Draw(tb.white()))
		tb.Room = find(t, reopen(t, tb.hall), "old")
		wantEnding(t, tb, "1/2-1/2", "agreement")
		if !strings.Contains(tb.PGN(), "1. e4 1-0") {
			t.Errorf("the first game is missing from\n%s", tb.PGN())
		}
	})
}

func TestOneDirectoryServesOneHall(t *testing.T) {
	h := openHall(t, Config{})
	if _, err := Open(h.config); err == nil || !strings.Contains(err.Error(), "another halftwist server") {
		t.Errorf("a second hall got %v", err)
	}
}

func FuzzJournal(f *testing.F) {
	h := openHall(f, Config{Pace: time.Hour})
	f.Add(readFile(f, playedRoom(f, h).journal.path))
	solo := create(f, h, Request{Kind: Engine, Variant: "mobius", Level: "Easy"})
	solo.moves(f, "a1d79")
	must(f, solo.TakeBack(solo.tokens[0]))
	f.Add(readFile(f, solo.journal.path))
	timed := create(f, h, Request{Kind: Online, Clock: "5+3"})
	timed.join(f)
	must(f, timed.Move(Caller{Token: timed.white().Token, Receipt: "receipt"}, "e4", nil))
	must(f, errors.Join(timed.Draw(timed.white()), timed.Decline(timed.black()), timed.Draw(timed.black()), timed.Draw(timed.white())))
	f.Add(readFile(f, timed.journal.path))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := h.newRoom("fuzzed")
		if r.journal.replay(data, r.apply) != nil {
			return
		}
		if v, _ := r.View(0); v.Plies[len(v.Plies)-1].FEN != r.game.FEN() || r.PGN() == "" {
			t.Errorf("the room shows %+v, and its game is at %s", v.Plies, r.game.FEN())
		}
	})
}
