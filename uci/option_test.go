package uci_test

import (
	"fmt"
	"strings"
	"testing"

	"halftwist/uci"
)

func TestAdvertisesWhatHostsRequire(t *testing.T) {
	seen := newHost(t).sync("uci")
	for _, want := range []string{
		"id name halftwist", "id author ", "uciok",
		"option name Hash type spin default 16 min 1 ",
		"option name Threads type spin default 1 min 1 ",
		"option name Move Overhead type spin default 10 min 0 max 5000",
		"option name Ponder type check default false",
		"option name UCI_Chess960 type check default false",
		"option name UCI_ShowWDL type check default false",
		"option name SyzygyPath type string default <empty>",
		"option name UCI_Variant type combo default chess var chess var mobius",
	} {
		if len(seen.starting(want)) != 1 {
			t.Errorf("no line starts with %q", want)
		}
	}
}

func TestEveryOptionTakesItsOwnDefault(t *testing.T) {
	h := newHost(t)
	for _, line := range script(t, uci.Config{ShowTunables: true}, "uci").starting("option") {
		name, declaration, _ := strings.Cut(strings.TrimPrefix(line, "option name "), " type ")
		value := transcript{declaration}.last("", "default")[0]
		if notes := h.sync("setoption name " + strings.ToUpper(name) + " value " + value).notes(); notes != "" {
			t.Errorf("%s: %s", line, notes)
		}
	}
}

func TestOptions(t *testing.T) {
	var cases []searchCase
	for option, note := range map[string]string{
		"name  move   overhead  value 25.0":           "",
		"name Clear Hash":                             "",
		"name EvalFile":                               "",
		"name EvalFile value":                         "",
		"name UCI_Variant value Standard":             "",
		"name Hash value 0":                           `Hash: invalid value "0": it takes a whole number from 1`,
		"name Threads value many":                     `"many"`,
		"name MultiPV value 1.5":                      `"1.5"`,
		"name Ponder value maybe":                     "true or false",
		"name UCI_Variant value atomic":               `"atomic"`,
		"name UCI_Opponent value GM 2800 human R\xe9": `unknown option "UCI_Opponent"`,
		"name EvalFile value no  such\vnet":           "no  such net",
		"name SyzygyPath value no-such-folder:":       "no-such-folder",
		"Hash 16":                                     "setoption name NAME",
	} {
		cases = append(cases, searchCase{name: option, send: lines(backRank, "setoption "+option, "go depth 3"), bestMove: "d1d8", note: note})
	}
	runCases(t, cases)
}

func TestHashGrowsAndShrinksBetweenSearches(t *testing.T) {
	h := newHost(t)
	for _, megabytes := range []int{37, 3, 1} {
		if seen := h.search(fmt.Sprint("setoption name Hash value ", megabytes), backRank, "go depth 4"); seen.bestMove() != "d1d8" {
			t.Errorf("Hash %d:\n%v", megabytes, seen)
		}
	}
}

func TestAnOptionWaitsForTheRunningSearch(t *testing.T) {
	h := newHost(t)
	if seen := h.sync("go infinite", "setoption name MultiPV value 2", "setoption name Hash value 2"); seen.bestMove() != "" {
		t.Fatalf("the option ended the search:\n%v", seen)
	}
	first, second := h.search("stop"), h.search("go depth 2")
	if first.last("info", "multipv")[0] == "2" || second.last("info", "multipv")[0] != "2" {
		t.Errorf("first search:\n%v\nsecond search:\n%v", first, second)
	}
}

func TestChess960SwitchKeepsThePositionAndChangesItsNotation(t *testing.T) {
	h := newHost(t)
	h.send("position fen r3k2r/p6p/8/8/8/8/P6P/R3K2R w KQkq - 0 1 moves e1g1")
	for _, step := range []struct{ command, castling string }{
		{chess960On, "e8a8"},
		{"setoption name UCI_Chess960 value false", "e8c8"},
		{"setoption name UCI_Variant value fischerandom", "e8a8"},
		{"setoption name UCI_Variant value chess", "e8c8"},
	} {
		seen := h.search(step.command, "d", "go depth 1 searchmoves O-O-O")
		if seen.bestMove() != step.castling || !strings.HasPrefix(seen.fen(), "r3k2r/p6p/8/8/8/8/P6P/R4RK1 b") {
			t.Errorf("%s:\n%v", step.command, seen)
		}
	}
}

func TestTunablesAreHiddenButTakeEffect(t *testing.T) {
	hidden, shown := script(t, uci.Config{}, "uci"), script(t, uci.Config{ShowTunables: true}, "uci")
	var toTheLimit []string
	for _, line := range script(t, uci.Config{}, "spsa") {
		f := strings.Split(line, ", ")
		option := fmt.Sprintf("option name %s type spin default %s min %s max %s", f[0], f[2], f[3], f[4])
		if len(f) != 7 || len(shown.starting(option)) != 1 || len(hidden.starting(option)) != 0 {
			t.Errorf("%q does not match the options", line)
		}
		toTheLimit = append(toTheLimit, "setoption name "+f[0]+" value "+f[4])
	}
	nodes := func(commands ...string) string {
		return script(t, uci.Config{}, append(commands, "go depth 5")...).last("info", "nodes")[0]
	}
	plain, tuned, switched := nodes(), nodes(toTheLimit...), nodes(append(toTheLimit, chess960On)...)
	if tuned == plain || switched != tuned {
		t.Errorf("nodes: %s plain, %s tuned, %s tuned and then Chess960", plain, tuned, switched)
	}
}

func TestShowWDL(t *testing.T) {
	const on = "setoption name UCI_ShowWDL value true"
	for want, commands := range map[string][]string{
		"score mate 1 wdl 1000 0 0 nodes": {on, backRank},
		"score mate 0 wdl 0 0 1000":       {on, backRank + " moves d1d8"},
		"score cp 0 wdl 0 1000 0":         {on, "position fen k7/2Q5/8/8/8/8/8/K7 b - - 0 1"},
		"score mate 1 nodes":              {backRank},
	} {
		if seen := script(t, uci.Config{}, append(commands, "go depth 2")...); !strings.Contains(seen.String(), want) {
			t.Errorf("no %q in:\n%v", want, seen)
		}
	}
	seen := script(t, uci.Config{}, on, "position fen 3qk3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1", "go depth 4")
	var win, draw, loss int
	if _, err := fmt.Sscan(strings.Join(seen.last("info depth", "wdl"), " "), &win, &draw, &loss); err != nil || win+draw+loss != 1000 || loss < 700 {
		t.Errorf("a queen down:\n%v", seen)
	}
}
