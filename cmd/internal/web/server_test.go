package web

import (
	"encoding/json"
	"io/fs"
	"iter"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"halftwist/cmd/internal/web/rooms"
)

// send hands a request straight to the server. Headers come as name, value.
func send(s *Server, method, path, body string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, "http://localhost:8064"+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	reply := httptest.NewRecorder()
	s.ServeHTTP(reply, request)
	return reply
}

func wantReply(t *testing.T, reply *httptest.ResponseRecorder, status int, words string) {
	t.Helper()
	if reply.Code != status || !strings.Contains(reply.Body.String(), words) {
		t.Errorf("got %d %.300s, want %d with %q", reply.Code, reply.Body, status, words)
	}
}

func TestPagesLoadNothingFromOutside(t *testing.T) {
	s := newServer(t, Config{})
	for _, page := range []string{"/", "/room/any", "/room/any/", "/analysis/", "/editor", "/rules", "/guide"} {
		reply := send(s, "GET", page, "")
		wantReply(t, reply, http.StatusOK, "<main")
		if policy := reply.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") {
			t.Errorf("%s has the policy %q", page, policy)
		}
		for _, link := range regexp.MustCompile(`(?:src|href)="(/[^"#?]*)`).FindAllStringSubmatch(reply.Body.String(), -1) {
			wantReply(t, send(s, "GET", link[1], ""), http.StatusOK, "")
		}
		wantReply(t, send(s, "GET", page, "", "If-None-Match", reply.Header().Get("ETag")), http.StatusNotModified, "")
	}
	forbidden := regexp.MustCompile(`https?://[^w]|innerHTML|outerHTML|insertAdjacentHTML|document\.write`)
	must(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := files.ReadFile(name)
		if found := forbidden.Find(content); found != nil {
			t.Errorf("%s has %q", name, found)
		}
		return err
	}))
}

func TestOtherOriginsAreRefused(t *testing.T) {
	s := newServer(t, Config{Hosts: []string{"chess.test"}})
	for _, headers := range [][]string{
		{"Origin", "http://other.test"},
		{"Origin", "http://localhost:9"},
		{"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site", "Sec-Fetch-Mode", "navigate"},
	} {
		wantReply(t, send(s, "POST", "/api/rooms", `{"kind":"online"}`, headers...), http.StatusForbidden, "other origins")
		wantReply(t, send(s, "GET", "/api/rooms/any/events", "", headers...), http.StatusForbidden, "other origins")
	}
	wantReply(t, send(s, "GET", "/", "", "Host", "other.test:8064", "Sec-Fetch-Site", "same-origin"), http.StatusForbidden, "--host")
	for _, headers := range [][]string{
		{"Origin", "http://localhost:8064"},
		{"Sec-Fetch-Site", "same-origin"},
		{"Host", "[::1]:8064"},
		{"Host", "127.0.0.1"},
		{"Host", "Chess.test", "Origin", "https://chess.test"},
	} {
		wantReply(t, send(s, "POST", "/api/line", "", headers...), http.StatusOK, "legal")
	}
	// A link from another site is how an invitation arrives.
	wantReply(t, send(s, "GET", "/room/any", "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"), http.StatusOK, "<main")
}

func TestBadRequestsAreRefusedWithTheCause(t *testing.T) {
	s := newServer(t, Config{})
	for _, c := range []struct {
		path, body string
		status     int
		words      string
	}{
		{"rooms", `{"kind":`, 400, "not the JSON expected"},
		{"rooms", `{"kind":7}`, 400, "unexpected number for kind"},
		{"rooms", `{"kind":"engine","colour":"black"}`, 400, "colour"},
		{"rooms", `{"kind":"engine"} {}`, 400, "more after"},
		{"rooms", strings.Repeat("[", maxRequestBytes), 400, "depth"},
		{"rooms", strings.Repeat(" ", maxRequestBytes+1), 413, "256 KiB"},
		{"rooms/none/move", "", 404, "no such room"},
		{"nothing", "", 404, "no route"},
		{"line", `{"fen":"8/8 w"}`, 400, "FEN"},
		{"line", `{"moves":["e4","e4"]}`, 422, "cannot play e4"},
		{"line", `{"moves":[` + strings.Repeat(`"a",`, maxPlies) + `"a"]}`, 413, "20,000 plies"},
		{"analysis", `{"effort":9}`, 400, "effort"},
		{"pgn/read", "", 400, "no game"},
		{"pgn/read", "[Event \"?\"]\n\n1. e4 e4 *", 400, "line 3"},
		{"pgn/read", strings.Repeat(" ", maxPGNBytes+1), 413, "16 MiB"},
		{"pgn/read", strings.Repeat("1. e5 *\n", maxPGNGames+1), 413, "10,000 games"},
	} {
		wantReply(t, send(s, "POST", "/api/"+c.path, c.body), c.status, c.words)
	}
}

func TestStreamsAndUploadsAreCapped(t *testing.T) {
	s := newServer(t, Config{})
	ticket, err := s.hall.Create(rooms.Request{Kind: rooms.Online})
	must(t, err)
	must(t, s.streams.Acquire(t.Context(), maxStreams))
	must(t, s.uploads.Acquire(t.Context(), maxUploads))
	wantReply(t, send(s, "GET", "/api/rooms/"+ticket.ID+"/events", ""), http.StatusServiceUnavailable, "limit 4,000")
	wantReply(t, send(s, "POST", "/api/pgn/read", "1. e4 *"), http.StatusServiceUnavailable, "other files")
}

func TestAWatcherIsSentOnlyWhatIsNew(t *testing.T) {
	c := newClient(t)
	tickets := c.pair(t, "mobius", "")
	next, stop := iter.Pull(c.events(t.Context(), t, tickets[0].ID))
	defer stop()
	view, _ := next()
	for i, move := range []string{"a1d79", "a′41d39"} {
		must(t, c.post("rooms/"+view.ID+"/move", tickets[view.WhiteSeat^i].Token, `{"move":"`+move+`"}`, &rooms.View{}))
		if view, _ = next(); view.Keep != i+1 || len(view.Plies) != 1 || view.Plies[0].UCI != strings.ReplaceAll(move, "′", "") {
			t.Fatalf("after %s the watcher got %+v", move, view)
		}
	}
}

func TestNamesStayTextInPGN(t *testing.T) {
	s := newServer(t, Config{})
	const name = `<b>"] [Result "1-0"] \ ö`
	ticket, err := s.hall.Create(rooms.Request{Kind: rooms.Engine, Name: name})
	must(t, err)
	request, _ := json.Marshal(map[string]string{"white": name})
	var written struct{ PGN string }
	must(t, json.Unmarshal(send(s, "POST", "/api/pgn/write", string(request)).Body.Bytes(), &written))
	for _, pgn := range []string{written.PGN, send(s, "GET", "/api/rooms/"+ticket.ID+"/pgn", "").Body.String()} {
		var file loadedFile
		must(t, json.Unmarshal(send(s, "POST", "/api/pgn/read", pgn).Body.Bytes(), &file))
		if len(file.Games) != 1 || file.Games[0].White != name || file.Games[0].Result != "*" {
			t.Errorf("%s reads as %+v", pgn, file)
		}
	}
}

func TestAFileIsReadPastItsFaultyGames(t *testing.T) {
	c := newClient(t)
	var file loadedFile
	must(t, c.post("pgn/read", "", `[Event "Unclaimed"]

1. Nf3 {kept} Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0

[Event "Faulty"]

1. e5 *

[Variant "mobius"]

1. d79 d39 *
`, &file))
	if len(file.Games) != 2 || file.Skipped != 1 || !strings.Contains(file.Problems[0], "line 7") || !strings.Contains(string(file.Games[0].PGN), "{kept}") {
		t.Fatalf("read %+v", file)
	}
	for i, last := range []string{`"san":"e4"`, `"san":"d39"`} {
		request, _ := json.Marshal(file.Games[i].moves)
		wantReply(t, send(c.server, "POST", "/api/line", string(request)), http.StatusOK, last)
	}
}

func TestAnalysisIsFromWhitesSide(t *testing.T) {
	c := newClient(t)
	var found analysis
	must(t, c.post("analysis", "", `{"moves":["f3","e5","g4"]}`, &found))
	if found.Score != "#-1" || found.Expected > 0.01 || found.Line[0].SAN != "Qh4#" {
		t.Errorf("before the fool's mate: %+v", found)
	}
	must(t, c.post("analysis", "", `{"moves":["f3","e5","g4","Qh4"]}`, &found))
	if found.Score != "0-1" || found.Expected != 0 || len(found.Line) != 0 {
		t.Errorf("after it: %+v", found)
	}
}

func FuzzRequests(f *testing.F) {
	paths := []string{"rooms", "line", "pgn/read", "pgn/write"}
	for i, body := range []string{
		`{"kind":"online","variant":"chess960","name":"Ann","fen":"4k3/8/8/8/8/8/8/RK5R w KQ - 0 1"}`,
		`{"variant":"mobius","moves":["a1d79","d39"],"keep":1}`,
		"[White \"Ann\"]\n\n1. e4 {best} e5 (1... c5) 1/2-1/2",
		`{"moves":["e4"],"white":"Ann"}`,
	} {
		f.Add(uint8(i), body)
	}
	s := newServer(f, Config{MaxRooms: 1})
	f.Fuzz(func(t *testing.T, path uint8, body string) {
		reply := send(s, "POST", "/api/"+paths[int(path)%len(paths)], body)
		if reply.Code == http.StatusInternalServerError || !json.Valid(reply.Body.Bytes()) {
			t.Errorf("got %d %s", reply.Code, reply.Body)
		}
	})
}
