package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestCoachRefusals(t *testing.T) {
	s := newServer(t, Config{})
	const (
		card = `{"fen":"6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1","answers":["Ra8#"]}`
		side = `{"name":"Ann","total":{"games":1,"moves":9}}`
	)
	for _, c := range []struct {
		path, body string
		status     int
		reason     string
	}{
		{"report", `{"player":"Bob","games":[{"sides":[` + side + `,` + side + `]}]}`, http.StatusNotFound, "Ann"},
		{"report", `{}`, http.StatusNotFound, "no games"},
		{"report", `{"games":[{"sides":[{"total":{"games":1,"moves":9,"accuracy":1e308}}]}]}`, http.StatusBadRequest, "damaged"},
		{"report/file", " ", http.StatusBadRequest, "no game"},
		{"practice/file", "1. e4 e5", http.StatusBadRequest, "games, not puzzles"},
		{"practice/pose", `{}`, http.StatusBadRequest, "no FEN"},
		{"practice/pose", `{"card":` + strings.Replace(card, "Ra8#", "Ra9", 1) + `}`, http.StatusBadRequest, "cannot be played"},
		{"practice/try", `{"card":` + card + `,"move":"Kg3"}`, http.StatusUnprocessableEntity, "cannot play Kg3"},
	} {
		if reply := send(s, "POST", "/api/"+c.path, c.body); reply.Code != c.status || !strings.Contains(reply.Body.String(), c.reason) {
			t.Errorf("%s %s: got %d %s", c.path, c.body, reply.Code, reply.Body)
		}
	}
}

func TestATryIsJudgedWithItsPositions(t *testing.T) {
	s := newServer(t, Config{})
	const card = `{"fen":"r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1","answers":["Rxa8#"]}`
	for move, want := range map[string][]string{"a1a8": {`"right"`, `"check":"g8"`}, "Kh1": {`"wrong"`, `"san":"Rxa1#"`}} {
		reply := send(s, "POST", "/api/practice/try", `{"card":`+card+`,"move":"`+move+`"}`).Body.String()
		if !strings.Contains(reply, want[0]) || !strings.Contains(reply, want[1]) {
			t.Errorf("%s: got %s, want %s", move, reply, want)
		}
	}
}
