package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"halftwist/cmd/internal/web/api"
)

// lastMessage posts a request, and reads the last line of the reply.
func lastMessage[T any](t *testing.T, s *Server, path string, request any) (message T) {
	t.Helper()
	body, _ := json.Marshal(request)
	reply := send(s, "POST", "/api/study/"+path, string(body))
	lines := strings.Split(strings.TrimSpace(reply.Body.String()), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &message); err != nil || reply.Code != http.StatusOK {
		t.Fatalf("%d %s: %v", reply.Code, reply.Body, err)
	}
	return message
}

func TestATreeComesBackAsItWent(t *testing.T) {
	s := newServer(t, Config{})
	for _, text := range []string{
		`[Event "a"] {start} 1. e4! $14 {[%eval 0.30]} ({or} 1. d4 -- (1... d5) 2. c4) (1. e4 c5) 1... e5 0-1`,
		`[FEN "rbqnbkrn/pppppppp/8/8/8/8/PPPPPPPP/RBQNBKRN w GAga - 0 1"] 1. O-O O-O *`,
		`[Variant "mobius"] 1. d79 (1. b5?) 1... d39 3/4-1/4`,
	} {
		tree := lastMessage[api.Tree](t, s, "tree", map[string]any{"pgn": text})
		written := lastMessage[struct{ PGN string }](t, s, "pgn", map[string]any{"pgn": tree.PGN, "nodes": tree.Nodes}).PGN
		if _, moves, _ := strings.Cut(text, `"] `); !strings.HasSuffix(strings.Join(strings.Fields(written), " "), moves) {
			t.Errorf("%s came back as\n%s", text, written)
		}
	}
}

// The page reads a file, sends each game back as nodes with one more comment, and joins the texts.
func TestAnEditedGameKeepsAllThatItHeld(t *testing.T) {
	s := newServer(t, Config{})
	for text, kept := range map[string][]string{
		"[White \"\xc8\xe2\"]\n\n1. e4 {\xf6\xe5\xed\xf2\xf0} e5 *":                        {"[White \"\xc8\xe2\"]", "{\xf6\xe5\xed\xf2\xf0}"},
		"[Annotator \"A\"]\n[Annotator \"B\"]\n\n1. e4 e5\n% note\n2. Nf3 1-0\n\n{After.}": {`[Annotator "A"]`, `[Annotator "B"]`, "\n% note\n", "{After.}"},
		"1. d4 {One.\n\nTwo:\n  - three} (1. c4) {Then} d5 (1... f5) {Last} 0-0":           {"{One.\n\nTwo:\n  - three}", "(1. c4) {Then}", "(1... f5) {Last} 0-0"},
	} {
		var file struct{ Games []listedGame }
		must(t, json.Unmarshal(send(s, "POST", "/api/study/file", text).Body.Bytes(), &file))
		tree := lastMessage[api.Tree](t, s, "tree", map[string]any{"pgn": file.Games[0].PGN})
		tree.Nodes[0].Comment = "new"
		written := lastMessage[struct{ PGN api.Text }](t, s, "pgn", map[string]any{"pgn": tree.PGN, "nodes": tree.Nodes}).PGN
		for _, part := range append(kept, "{new}") {
			if !strings.Contains(string(written), part) {
				t.Errorf("%q is missing from %q", part, written)
			}
		}
	}
}

func TestStudyRefusals(t *testing.T) {
	s := newServer(t, Config{})
	for _, c := range []struct {
		path, body string
		status     int
		words      string
	}{
		{"file", strings.Repeat("1. e4 *\n", maxPGNGames+1), 413, "10,000 games"},
		{"start", `{"fen":"8/8 w"}`, 400, "FEN"},
		{"tree", `{}`, 400, "no game"},
		{"tree", `{"pgn":"` + strings.Repeat("Nf3 -- Ng1 -- ", maxPlies/4) + `e4"}`, 413, "20,000 plies"},
		{"pgn", `{"pgn":"1. d4 *","nodes":[]}`, 422, "the start"},
		{"pgn", `{"pgn":"1. d4 *","nodes":[{},{"parent":1}]}`, 422, "earlier node"},
		{"review", `{"pgn":"1. d4 *","nodes":[{},{"uci":"e2e5"}]}`, 422, "cannot play node 1"},
		{"pgn", `{"pgn":"1. d4 *","encoding":"klingon"}`, 400, "no encoding"},
		{"analysis", `{"lines":6}`, 400, "from 1 to 5"},
	} {
		wantReply(t, send(s, "POST", "/api/study/"+c.path, c.body), c.status, c.words)
	}
}

func TestAnalysisDeepensPastAnUnclaimedRepetition(t *testing.T) {
	moves := strings.Fields("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")
	last := lastMessage[opinion](t, newServer(t, Config{}), "analysis", map[string]any{"moves": moves, "lines": 3, "nodes": 5000})
	if len(last.Lines) != 3 || last.Provisional || last.Lines[0].Depth < 2 || last.Lines[0].Line[0] == last.Lines[2].Line[0] {
		t.Errorf("%+v", last)
	}
}

func FuzzStudy(f *testing.F) {
	f.Add(`{"pgn":"1. e4 {[%eval #2]} (1. d4 --) *"}`)
	f.Add(`{"pgn":"1. d4 *","nodes":[{},{"uci":"e2e4","marks":[2],"comment":"}"},{"parent":1}]}`)
	s := newServer(f, Config{})
	f.Fuzz(func(t *testing.T, body string) {
		for _, path := range []string{"tree", "pgn"} {
			if reply := send(s, "POST", "/api/study/"+path, body); reply.Code == http.StatusInternalServerError || !json.Valid(reply.Body.Bytes()) {
				t.Errorf("got %d %s", reply.Code, reply.Body)
			}
		}
	})
}
