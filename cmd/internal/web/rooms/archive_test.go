package rooms

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnExpiredRoomIsListedAndExported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := openHall(t, Config{})
		tb := pair(t, h, "mobius", "")
		tb.moves(t, "b5")
		must(t, tb.Resign(tb.black()))
		must(t, tb.Rematch(tb.white()))
		must(t, tb.Rematch(tb.black()))
		must(t, tb.Resign(tb.white()))
		live, _ := h.Summaries([]string{tb.id})
		pgn := tb.PGN()

		time.Sleep(idleLimit + time.Hour)
		list := h.Expired([]string{"", "../" + tb.id, "aaaaaaaaaaaa", strings.ToUpper(tb.id)})
		if len(list) != 1 {
			t.Fatalf("listed %+v", list)
		}
		got, want := list[0], live[0]
		if !got.Expired || got.Title != want.Title || !got.Changed.Equal(want.Changed) || got.Seats[0].Name != want.Seats[want.WhiteSeat].Name ||
			!slices.Equal(got.Results, []string{"1-0", "0-1"}) || !slices.Equal(got.Results, want.Results) {
			t.Errorf("listed %+v\nwant %+v", got, want)
		}
		if kept, err := h.PGN(tb.id); err != nil || kept != pgn {
			t.Errorf("exported %q, %v", kept, err)
		}
		_, err := h.PGN("../expired/" + tb.id)
		wantRefusal(t, err, http.StatusNotFound, "no such room")
	})
}

func filesOf(t *testing.T, tb table) []string {
	t.Helper()
	live, err := filepath.Glob(tb.hall.path(tb.id + "*"))
	must(t, err)
	expired, err := filepath.Glob(tb.hall.archived(tb.id, "*"))
	must(t, err)
	return append(live, expired...)
}

func TestARoomIsDeletedOnceEveryPersonHasAsked(t *testing.T) {
	for _, waits := range [][2]time.Duration{{0, 0}, {0, 2 * idleLimit}, {2 * idleLimit, 0}} {
		synctest.Test(t, func(t *testing.T) {
			h := openHall(t, Config{})
			tb := pair(t, h, "", "")
			wantRefusal(t, h.Delete(tb.id, tb.tokens[0]), http.StatusConflict, "finish this game")
			tb.moves(t, "f3 e5 g4 Qh4")
			for seat, wait := range waits {
				time.Sleep(wait)
				h = reopen(t, h)
				wantRefusal(t, h.Delete(tb.id, Caller{Token: "a spectator's"}), http.StatusForbidden, "no seat")
				if pgn, err := h.PGN(tb.id); err != nil || !strings.Contains(pgn, "Qh4#") {
					t.Fatalf("before seat %d deletes it: %q, %v", seat, pgn, err)
				}
				must(t, h.Delete(tb.id, tb.tokens[seat]))
			}
			wantRefusal(t, h.Delete(tb.id, tb.tokens[0]), http.StatusNotFound, "no such room")
			if left := filesOf(t, tb); len(left) > 0 {
				t.Errorf("%q are left", left)
			}
		})
	}
}

func TestOnePersonDeletesAGameAgainstTheEngine(t *testing.T) {
	tb := create(t, openHall(t, Config{}), Request{Kind: Engine, Level: "Easy"})
	tb.moves(t, "e4")
	must(t, tb.hall.Delete(tb.id, tb.tokens[0]))
	if left := filesOf(t, tb); len(left) > 0 || len(tb.hall.all()) > 0 {
		t.Errorf("%q are left", left)
	}
}

// Such a room has no journal to tell whose it is.
func TestGamesThatExpiredAloneAreListedAndNeverDeleted(t *testing.T) {
	const id = "gusamqlpux5h"
	h := openHall(t, Config{})
	must(t, os.Mkdir(h.path(archiveDir), 0o700))
	must(t, os.WriteFile(h.archived(id, ".pgn"), []byte("[White \"Réti\"]\n[Black \"Tal\"]\n[Result \"*\"]\n\n1. e4 *\n"), 0o600))
	wantRefusal(t, h.Delete(id, Caller{Token: "any"}), http.StatusNotFound, "no such room")
	if list := h.Expired([]string{id}); len(list) != 1 || list[0].Seats[0].Name != "Réti" || list[0].Title != "Chess" {
		t.Errorf("listed %+v", list)
	}
}
