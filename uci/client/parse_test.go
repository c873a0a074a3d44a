package client

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestParseInfo(t *testing.T) {
	for line, want := range map[string]Info{
		"depth 9 seldepth 12 multipv 1 score cp -31 wdl 1 900 99 nodes 5000000000 nps 7 hashfull 3 tbhits 2 time 15 pv e2e4 e7e5": {
			Depth: 9, SelDepth: 12, MultiPV: 1, Score: Score{Centipawns, -31}, Nodes: 5e9, NPS: 7, HashFull: 3, TableHits: 2,
			Time: 15 * time.Millisecond, PV: []string{"e2e4", "e7e5"},
		},
		"pv a1d79 b41b42q score mate -3 upperbound": {Score: Score{Mate, -3}, UpperBound: true, PV: []string{"a1d79", "b41b42q"}},
		"string score cp 5":                         {},
		"depth nodes 4 score cp":                    {Nodes: 4},
		"time 1.5 score cp +7 lowerbound":           {Score: Score{Centipawns, 7}, LowerBound: true},
	} {
		if got := parseInfo(strings.Fields(line)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestParseOption(t *testing.T) {
	for line, want := range map[string]Option{
		"name Move Overhead type spin default 10 min 0 max 5000": {Name: "Move Overhead", Type: "spin", Value: "10", Min: "0", Max: "5000"},
		"name Style type combo default Very Safe var Very Safe var Wild": {
			Name: "Style", Type: "combo", Value: "Very Safe", Choices: []string{"Very Safe", "Wild"},
		},
		"name Path type string default a min b": {Name: "Path", Type: "string", Value: "a min b"},
		"name Clear Hash type button":           {Name: "Clear Hash", Type: "button"},
		"name type":                             {},
	} {
		if got, _ := parseOption(strings.Fields(line)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestGoCommand(t *testing.T) {
	for want, request := range map[string]Request{
		"go nodes 5 depth 2": {Nodes: 5, Depth: 2},
		"go movetime 1":      {MoveTime: time.Microsecond},
		"go btime 0":         {Clocks: [2]*Clock{nil, {}}},
		"go wtime 1000 btime 2000 binc 20 movestogo 3": {
			Clocks: [2]*Clock{{Remaining: time.Second}, {2 * time.Second, 20 * time.Millisecond}}, MovesToGo: 3,
		},
	} {
		if got := request.goCommand("go"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzEngineOutput(f *testing.F) {
	f.Add("depth 1 score mate 3 pv e2e4 nodes 9")
	f.Add("name A b type combo default x var x var")
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Fields(line)
		if info := parseInfo(words); len(info.PV) >= max(len(words), 1) {
			t.Errorf("a PV of %d moves from %d words", len(info.PV), len(words))
		}
		if option, ok := parseOption(words); ok && (option.Name == "" || option.Type == "") {
			t.Errorf("an option with no name or type: %+v", option)
		}
		_, _ = SplitArguments(line)
	})
}

func ExampleSplitArguments() {
	words, _ := SplitArguments(`--weights "C:\My Nets\a.bin" '' -v`)
	fmt.Printf("%q\n", words)
	// Output: ["--weights" "C:\\My Nets\\a.bin" "" "-v"]
}
