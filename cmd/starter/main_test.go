package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"halftwist/position"
	"halftwist/uci/client"
	"halftwist/variants"
)

const asEngine = "as-engine"

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == asEngine {
		main()
		return
	}
	m.Run()
}

func start(t *testing.T) *client.Engine {
	t.Helper()
	engine, err := client.Start(t.Context(), client.Config{Command: os.Args[0], Args: []string{asEngine}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	if err := engine.SetVariant("mobius"); err != nil {
		t.Fatal(err)
	}
	return engine
}

func TestItPlaysLegallyUnderEveryLimit(t *testing.T) {
	stopped := make(chan struct{})
	close(stopped)
	clock := &client.Clock{Remaining: time.Millisecond}
	limits := []client.Request{
		{Depth: 2}, {Nodes: 200}, {MoveTime: time.Millisecond}, {Clocks: [2]*client.Clock{clock, clock}}, {Infinite: true, Stop: stopped},
	}
	engine, game := start(t), position.NewGame(must(variants.SetUp("mobius", "")))
	var moves []string
	for ply := 0; ply < 30 && !game.Outcome().Over(); ply++ {
		request := limits[ply%len(limits)]
		request.Moves = moves
		answer, err := engine.Search(request)
		if err == nil {
			_, err = game.PlayText(answer.Move)
		}
		if err != nil || !answer.Info.Exact() || answer.Info.PV[0] != answer.Move {
			t.Fatalf("after %v: %+v, %v", moves, answer, err)
		}
		moves = append(moves, answer.Move)
	}
}

// fen places rows, by their numbers, on an empty strip.
func fen(rows map[int]string) string {
	var all []string
	for row := 80; row > 0; row-- {
		if all = append(all, rows[row]); rows[row] == "" {
			all[len(all)-1] = "4"
		}
	}
	return strings.Join(all, "/") + " w - - 0 1"
}

func TestItScoresMatesAndMaterial(t *testing.T) {
	engine := start(t)
	for want, rows := range map[string]map[int]string{
		"mate 1":   {10: "k1K1", 50: "2R1"},
		"cp 1350":  {10: "K3", 20: "1R1q", 60: "k3"},
		"cp -1825": {10: "K3", 11: "P3", 30: "1k2", 31: "2q1"},
	} {
		answer, err := engine.Search(client.Request{FEN: fen(rows), Depth: 1})
		if got := answer.Info.Score.String(); err != nil || got != want {
			t.Errorf("%v: got %s, %v, want %s", rows, got, err, want)
		}
	}
}
