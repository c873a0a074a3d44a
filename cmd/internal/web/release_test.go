package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
)

// These tests hold what each release promised. Its server wrote the rooms in its
// folder. Add to both at each release, and change nothing that is there.
const (
	releasedRooms = "testdata/release-"

	onlineRoom, retiToken, talToken = "/api/rooms/gusamqlpux5h", "RJ4VBVDRMUWJ6UKTUU66EMEZUK", "NCT7Y2DKNS3EZYXJNESIGZBJRX"
	engineRoom, playerToken         = "/api/rooms/tkhquprbcomu", "DZU4ETOHEOFLEQEYPVUUZ6SNUE"

	// Since 1.1.
	timedRoom, ratedRoom = "/api/rooms/mylianuezkjk", "/api/rooms/svk5nbc6ur46"

	// Since 1.2.
	halfDeletedRoom, lastToken = "/api/rooms/yivwxcimmwwo", "7PURNY2FOO63INGH2IU2BQSMBA"
	outsideRoom, outsideToken  = "/api/rooms/uid5iwthnhai", "6VXDDYIEHYOEARJYMQOZC2DTNT"
	takenOverRoom              = "/api/rooms/r5fdxpr5dp62"
)

// releasedCall is a request, and what its reply must hold.
type releasedCall struct {
	route, token, body string
	// want is JSON that the reply may add keys and last elements to, with null
	// for any value. For other replies it is a part of the text.
	want string
}

func TestReleasedRoomsOpenWhole(t *testing.T) {
	callReleasedRooms(t, "1.0", []releasedCall{
		{"GET " + onlineRoom, "", "", `{"variant": {"name": "mobius"}, "kind": "online", "round": 2, "whiteSeat": 1, "version": 10, "result": "*",
			"seats": [{"name": "Réti"}, {"name": "Tal"}], "plies": [{}, {"uci": "b3b5"}, {"uci": "b43b45"}]}`},
		{"GET " + onlineRoom + "/pgn", "", "", "1. b5 b45 2. c4"},
		{"GET " + onlineRoom + "/pgn", "", "", `[Result "0-1"]`},
		{"POST " + onlineRoom + "/move", talToken, `{"move": "a3a4", "ply": 2}`, `{"plies": [{}, {}, {}, {"san": "a4"}]}`},
		{"GET " + engineRoom, "", "", `{"kind": "engine", "whiteSeat": 0, "version": 6, "seats": [{"name": "Réti"}, {"name": "halftwist Easy"}],
			"plies": [{}, {"san": "e4"}, {"san": "Nc6"}], "legal": ["a2a3"]}`},
	})
}

func TestReleasedRoomsWithClocksAndRatingsOpenWhole(t *testing.T) {
	callReleasedRooms(t, "1.1", []releasedCall{
		{"GET " + timedRoom, "", "", `{"version": 11, "result": "1/2-1/2", "clock": "5+3", "clocks": [308390, 305398],
			"seats": [{"name": "Réti", "receipt": "agreed"}, {"name": "Tal", "receipt": "move-3"}]}`},
		{"GET " + timedRoom + "/pgn", "", "", "1. Nf3 {[%clk 0:05:02."},
		{"GET " + timedRoom + "/pgn", "", "", "3. b4 {[%clk 0:05:08.3]} 1/2-1/2"},
		{"GET " + ratedRoom, "", "", `{"seats": [{"name": "Réti"}, {"name": "halftwist 1200"}], "plies": [{}, {"san": "e4"}, {"san": "Nc6"}]}`},
	})
}

func TestReleasedRoomsWithOutsideEnginesAndMoveTimesOpenWhole(t *testing.T) {
	callReleasedRooms(t, "1.2", []releasedCall{
		{"GET " + halfDeletedRoom, "", "", `{"result": "0-1", "seats": [{"name": "Réti"}, {"name": "Tal"}]}`},
		{"GET " + halfDeletedRoom + "/pgn", "", "", "1. Nf3 {[%clk 0:01:28."},
		{"GET " + takenOverRoom, "", "", `{"version": 4, "seats": [{"name": "Réti"}, {"name": "halftwist Easy"}], "plies": [{}, {"san": "e4"}, {"san": "c5"}]}`},
		{"GET " + outsideRoom, "", "", `{"seats": [{"name": "Réti"}, {"name": "Fake", "engine": "Fake"}], "plies": [{}, {"san": "e4"}]}`},
	})
}

func TestReleasedRoutesForEnginesAndTheCoachAnswer(t *testing.T) {
	callReleasedRooms(t, "1.2", []releasedCall{
		{"GET /report", "", "", "<html"},
		{"GET /practice", "", "", "<html"},
		{"GET /guide", "", "", "<html"},

		{"GET /api/engines", "", "", `{"engines": []}`},
		{"POST /api/position", "", `{"variant": "chess", "fen": "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1"}`, `{"legal": null, "doubts": [null]}`},
		{"POST " + outsideRoom + "/substitute", outsideToken, "", `{"seats": [{}, {"name": "halftwist Easy"}]}`},
		{"GET /api/rooms?ids=yivwxcimmwwo&expired", "", "", `[{"id":"yivwxcimmwwo",`},
		{"POST " + halfDeletedRoom + "/delete", lastToken, "", ""},
		{"GET /api/rooms?ids=yivwxcimmwwo&expired", "", "", `[]`},
	})
}

func TestReleasedRoutesAnswer(t *testing.T) {
	const ticket = `{"id": null, "seat": 0, "token": null}`
	callReleasedRooms(t, "1.0", []releasedCall{
		{"GET /?variant=mobius", "", "", "<html"},
		{"GET /room/gusamqlpux5h", "", "", "<html"},
		{"GET /analysis", "", "", "<html"},
		{"GET /editor", "", "", "<html"},
		{"GET /rules", "", "", "<html"},

		{"POST /api/rooms", "", `{"kind": "engine", "practice": "rook"}`, ticket},
		{"POST /api/rooms", "", `{"kind": "engine", "name": "A", "level": "easy", "color": "white", "fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"}`, ticket},
		{"POST /api/rooms", "", `{"kind": "online", "variant": "chess960"}`, ticket},
		{"POST /api/rooms/NEW/join", "", `{"name": "B"}`, `{"id": null, "seat": 1, "token": null}`},
		{"POST /api/rooms", "", `{"kind": "watch", "level": "easy", "blackLevel": "normal"}`, ticket},
		{"POST /api/rooms/NEW/pause", "NEW", "", `{"kind": "watch"}`},
		{"POST /api/rooms/NEW/resume", "NEW", "", `{"kind": "watch"}`},

		{"GET " + onlineRoom + "?since=10", "", "", `{"id": "gusamqlpux5h", "keep": 3, "moveTime": 90000, "timeLeft": null, "ending": "", "legal": null}`},
		{"GET " + onlineRoom + "/events", "", "", `data: {`},
		{"POST " + onlineRoom + "/resign", retiToken, "", `{"result": "1-0"}`},
		{"POST " + onlineRoom + "/rematch", retiToken, "", `{"seats": [{"rematch": true, "taken": true}]}`},
		{"POST " + engineRoom + "/hint", playerToken, "", `{"uci": null, "san": null, "from": null, "to": null}`},
		{"POST " + engineRoom + "/undo", playerToken, "", `{"version": 7}`},

		{"POST /api/line", "", `{"variant": "chess", "fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "moves": ["a1a8"], "keep": 1}`,
			`{"variant": {"name": "chess", "title": "Chess", "columns": 8, "rows": 8, "panelRows": 8, "startFEN": null}, "keep": 1, "legal": null, "result": "*",
			"ending": "", "plies": [{"fen": "R3k3/8/8/8/8/8/8/4K3 b - - 1 1", "uci": "a1a8", "san": "Ra8+", "from": "a1", "to": "a8", "check": "e8"}]}`},
		{"POST /api/analysis", "", `{"fen": "4k3/8/4K3/8/8/8/8/R7 w - - 0 1", "effort": 1}`, `{"depth": null, "score": null, "expected": null, "line": [{"san": "Ra8#"}]}`},
		{"POST /api/pgn/read", "", "[White \"A\"]\n1. e4 *\n\n[White \"B\"]\n1. e5 *", `{"skipped": 1, "problems": [null], "games": [
			{"variant": "chess", "fen": null, "moves": ["e2e4"], "white": "A", "black": null, "result": "*", "ending": "", "pgn": null}]}`},
		{"POST /api/pgn/write", "", `{"variant": "chess", "moves": ["e2e4"], "white": "A", "black": "B"}`, `{"pgn": null}`},
	})
}

func TestReleasedRoutesForDrawsAndStudiesAnswer(t *testing.T) {
	const mateInOne = "4k3/8/4K3/8/8/8/8/R7 w - - 0 1"
	callReleasedRooms(t, "1.0", []releasedCall{
		{"POST /api/rooms", "", `{"kind": "engine", "level": "1200", "clock": "5+3"}`, `{"token": null}`},
		{"POST /api/rooms", "", `{"kind": "online"}`, `{"token": null}`},
		{"POST /api/rooms/NEW/join", "", `{"token": "` + talToken + `"}`, `{"token": "` + talToken + `"}`},
		{"POST " + onlineRoom + "/draw", retiToken, "", `{"yourSeat": 0, "seats": [{"draw": true}]}`},
		{"POST " + onlineRoom + "/decline", talToken, "", `{"result": "*"}`},
		{"GET /api/rooms?ids=gusamqlpux5h", "", "", `[{"id":"gusamqlpux5h",`},
		{"POST /api/line", "", `{"variant": "mobius", "playOn": true}`, `{"book": [{"score": null, "expected": null, "games": null, "line": null}]}`},

		{"POST /api/study/file", "", "1. e4 *\n\n1. e5 *", `{"games": [{"pgn": null, "title": null}, {"pgn": null, "fault": null}]}`},
		{"POST /api/study/start", "", `{"variant": "chess", "fen": "` + mateInOne + `"}`, `{"games": [{"pgn": null, "title": null}]}`},
		{"POST /api/study/tree", "", `{"pgn": "1. e4 $1 {good} (1. d4) *"}`, `{"pgn": null, "variant": null, "white": "", "black": "", "result": "*", "ending": "",
			"notes": [], "nodes": [{"parent": -1}, {"parent": 0, "uci": "e2e4", "marks": [1], "signs": ["!"], "comment": "good"}, {"parent": 0, "san": "d4"}]}`},
		{"POST /api/study/pgn", "", `{"pgn": "1. d4 *", "nodes": [{"parent": -1}, {"parent": 0, "uci": "e2e4", "comment": "good"}]}`, "1. e4 {good}"},
		{"POST /api/study/review", "", `{"pgn": "[FEN \"` + mateInOne + `\"] 1. Ra8# 1-0"}`, `"report":{`},
		{"POST /api/study/analysis", "", `{"variant": "chess", "fen": "` + mateInOne + `", "moves": [], "lines": 1, "nodes": 1000}`, `"san":"Ra8#"`},
	})
}

// callReleasedRooms makes the calls in order. NEW stands for the last ticket's id or token.
func callReleasedRooms(t *testing.T, release string, calls []releasedCall) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(releasedRooms+release)))
	// The bubble's clock is in the past, so the rooms have not expired.
	synctest.Test(t, func(t *testing.T) {
		server := newServer(t, Config{Dir: dir})
		var ticket struct{ ID, Token string }
		for _, call := range calls {
			method, path, _ := strings.Cut(strings.Replace(call.route, "NEW", ticket.ID, 1), " ")
			ctx, cancel := context.WithCancel(t.Context())
			if strings.HasSuffix(path, "/events") {
				cancel() // the stream then ends after its first event
			}
			request := httptest.NewRequestWithContext(ctx, method, "http://localhost"+path, strings.NewReader(call.body))
			request.Header.Set("Authorization", "Bearer "+strings.Replace(call.token, "NEW", ticket.Token, 1))
			reply := httptest.NewRecorder()
			server.ServeHTTP(reply, request)
			cancel()

			kept := strings.Contains(reply.Body.String(), call.want)
			if strings.HasPrefix(call.want, "{") {
				var got, want any
				must(t, json.Unmarshal([]byte(call.want), &want))
				kept = json.Unmarshal(reply.Body.Bytes(), &got) == nil && extends(got, want)
				_ = json.Unmarshal(reply.Body.Bytes(), &ticket) // not every reply is one
			}
			if reply.Code != http.StatusOK || !kept {
				t.Errorf("%s: status %d, %.2000s\nwant %s", call.route, reply.Code, reply.Body, call.want)
			}
		}
	})
}

// extends reports whether a JSON value holds all that want does.
func extends(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if member, ok := object[key]; !ok || !extends(member, value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		for i, value := range want {
			if i >= len(list) || !extends(list[i], value) {
				return false
			}
		}
		return true
	}
	return want == nil || got == want
}
