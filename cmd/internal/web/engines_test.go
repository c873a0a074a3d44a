package web

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/internal/fakeengine"
	host "halftwist/uci/client"
)

func TestMain(m *testing.M) {
	fakeengine.Main()
	os.Exit(m.Run())
}

func serverWithFake(t *testing.T, settings string, timeouts host.Timeouts) *Server {
	t.Helper()
	program, err := external.Open(external.Config{Command: `"` + os.Args[0] + `" ` + fakeengine.Argument + " " + settings, Timeouts: timeouts})
	must(t, err)
	t.Cleanup(program.Close)
	return newServer(t, Config{EngineConfig: EngineConfig{Programs: []*external.Program{program}}})
}

func TestARequestChoosesAnEngineByNameAndNoMore(t *testing.T) {
	s := serverWithFake(t, "score=cp_42", host.Timeouts{})
	wantReply(t, send(s, "GET", "/api/engines", ""), http.StatusOK, `{"name":"Fake","variants":["chess",`)
	program, _ := json.Marshal(os.Args[0])
	for path, fields := range map[string]string{"analysis": `"moves":[]`, "study/analysis": `"nodes":100`, "study/review": `"pgn":"1. e4 *"`} {
		wantReply(t, send(s, "POST", "/api/"+path, `{"engine":"Fake",`+fields+`}`), http.StatusOK, "0.42")
		wantReply(t, send(s, "POST", "/api/"+path, `{"engine":`+string(program)+`,`+fields+`}`), http.StatusBadRequest, "started with halftwist, Fake")
		wantReply(t, send(s, "POST", "/api/"+path, `{"engine":"Fake","options":{"Skill":"1"},`+fields+`}`), http.StatusBadRequest, "unknown field")
	}
}

func TestAnEnginesFaultIsToldAndPasses(t *testing.T) {
	for fault, words := range map[string]string{"crash": "has crashed", "hang": "has stopped answering", "flood": "has flooded", "illegal": "played the illegal move"} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			var timeouts host.Timeouts
			if fault == "hang" {
				timeouts.Stop = time.Millisecond
			}
			s := serverWithFake(t, "ply=1 fault="+fault, timeouts)
			wantReply(t, send(s, "POST", "/api/analysis", `{"engine":"Fake","moves":["e4"]}`), http.StatusBadGateway, "Fake "+words)
			wantReply(t, send(s, "POST", "/api/study/review", `{"engine":"Fake","pgn":"1. e4 *"}`), http.StatusOK, `{"error":"Fake `+words)
			wantReply(t, send(s, "POST", "/api/study/analysis", `{"engine":"Fake","nodes":100}`), http.StatusOK, `"lines"`)
		})
	}
}

func TestEachLineOfATablePositionHasItsDistance(t *testing.T) {
	data := os.Getenv("HALFTWIST_TESTDATA")
	if data == "" {
		t.Skip("no HALFTWIST_TESTDATA")
	}
	library, err := game.OpenLibrary(game.LibraryFiles{Syzygy: filepath.Join(data, "syzygy")}, func(string) {})
	must(t, err)
	t.Cleanup(func() { must(t, library.Close()) })
	s := newServer(t, Config{EngineConfig: EngineConfig{Library: library}})
	last := lastMessage[opinion](t, s, "analysis", map[string]any{"fen": "8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "lines": 3, "nodes": 5000})
	for _, line := range last.Lines {
		if line.DTZ < 30 || line.DTZ > 66 || line.Expected < 0.99 || !strings.Contains(line.Score, "+") {
			t.Errorf("%+v", line)
		}
	}
	if len(last.Lines) != 3 {
		t.Errorf("%d lines", len(last.Lines))
	}
}
