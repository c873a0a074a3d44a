package client_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"halftwist/uci/client"
)

// TestMain turns the test binary into an engine when it is run as "BINARY engine MODE".
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "engine" {
		scriptedEngine(os.Args[2])
		return
	}
	m.Run()
}

func scriptedEngine(mode string) {
	if mode == "chatter" {
		chatter()
		return
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch command, _, _ := strings.Cut(lines.Text(), " "); command {
		case "uci":
			fmt.Print("a banner\r\n\r\nid name Scripted 1\r\nid author Nobody\r\n",
				"option name Hash type spin default 16 min 1 max 64\noption name Clear Hash type button\n",
				"option name Log File type string default\noption name UCI_Variant type combo default chess var chess var mobius\nuciok\n")
		case "isready":
			fmt.Println("readyok")
		case "go":
			scriptedSearch(mode)
		}
	}
	if mode == "stubborn" {
		time.Sleep(time.Hour)
	}
}

func scriptedSearch(mode string) {
	switch mode {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "mute":
		_ = os.Stdout.Close()
		time.Sleep(time.Hour)
	case "ignore":
		return
	case "endless":
		fmt.Println("info depth 30 nodes 99000000")
		return
	case "flood", "long line":
		text := strings.Repeat("x", 1<<16) + map[string]string{"flood": "\n"}[mode]
		for {
			fmt.Print(text)
		}
	}
	fmt.Print("info depth 1 score cp 10 nodes 5 pv e2e4\ninfo depth 1 multipv 2 score cp 0 pv a2a3\n",
		"info depth 2 score cp 90 lowerbound nodes 9 pv e2e4\nbestmove e2e4 ponder e7e5\nbestmove h2h4\n")
}

func start(ctx context.Context, t *testing.T, mode string, config client.Config) *client.Engine {
	t.Helper()
	config.Command, config.Args = os.Args[0], []string{"engine", mode}
	engine, err := client.Start(ctx, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func Example() {
	engine, err := client.Start(context.Background(), client.Config{Command: os.Args[0], Args: []string{"engine", "sound"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer engine.Close()
	// This engine repeats bestmove, which must not answer the second search.
	for range 2 {
		answer, err := engine.Search(client.Request{Depth: 2})
		fmt.Println(engine.Name(), answer.Move, answer.Info.Score, answer.Info.Nodes, err)
	}
	// Output:
	// Scripted 1 e2e4 cp 10 9 <nil>
	// Scripted 1 e2e4 cp 10 9 <nil>
}

func TestOnlyOfferedOptionsAreSent(t *testing.T) {
	var sent []string
	engine := start(t.Context(), t, "sound", client.Config{Log: func(out bool, line string) {
		if out {
			sent = append(sent, line)
		}
	}})
	err := errors.Join(engine.SetOption("hash", "32"), engine.SetOption("Clear Hash", "true"),
		engine.SetOption("Clear Hash", "false"), engine.SetVariant("mobius"))
	if err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		"from 1 to 64":         engine.SetOption("Hash", "65"),
		`no option "Ponder"`:   engine.SetOption("Ponder", "true"),
		"more than one line":   engine.SetOption("Log File", "a\nquit"),
		"cannot play chess960": engine.SetVariant("chess960"),
		"chess or mobius":      engine.SetVariant("shogi"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	want := []string{"uci", "setoption name Hash value 32", "setoption name Clear Hash", "setoption name UCI_Variant value mobius"}
	if hash, _ := engine.Option("HASH"); !slices.Equal(sent, want) || hash.Value != "32" {
		t.Errorf("sent %q, and Hash is %q", sent, hash.Value)
	}
}

func TestFaults(t *testing.T) {
	for _, test := range []struct {
		mode    string
		timeout time.Duration
		kind    client.FaultKind
		want    string
	}{
		{"crash", 0, client.Crashed, "exit status 3"},
		{"mute", 0, client.Crashed, "closed its input or output"},
		{"ignore", 50 * time.Millisecond, client.Stalled, "no bestmove within 50ms"},
		{"endless", 0, client.Stalled, "99000000 nodes with a limit of 100"},
		{"flood", 0, client.Flooded, "MiB and no"},
		{"long line", 0, client.Flooded, "a line of over 1 MiB"},
	} {
		t.Run(test.mode, func(t *testing.T) {
			t.Parallel()
			engine := start(t.Context(), t, test.mode, client.Config{})
			_, err := engine.Search(client.Request{Nodes: 100, Timeout: test.timeout})
			fault, ok := errors.AsType[*client.FaultError](err)
			if !ok || fault.Kind != test.kind || !strings.Contains(err.Error(), test.want) {
				t.Fatalf("got %v, want %q", err, test.want)
			}
			if test.mode == "crash" && fault.Stderr != "out of cheese" {
				t.Errorf("standard error: %q", fault.Stderr)
			}
			if again := engine.NewGame(); !errors.Is(again, err) {
				t.Errorf("the next call gave %v", again)
			}
		})
	}
}

func TestCancellingEndsASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	engine := start(ctx, t, "ignore", client.Config{})
	time.AfterFunc(10*time.Millisecond, cancel)
	if _, err := engine.Search(client.Request{Depth: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCloseKillsAnEngineThatWillNotQuit(t *testing.T) {
	t.Parallel()
	engine := start(t.Context(), t, "stubborn", client.Config{})
	engine.Close()
	if err := engine.NewGame(); err == nil {
		t.Error("a closed engine answered")
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	dir := t.TempDir()
	for want, config := range map[string]client.Config{
		"no program":        {Command: "halftwist-absent --flag"},
		"no folder":         {Command: os.Args[0], Dir: dir + "/absent"},
		"not an executable": {Command: dir},
		"command is empty":  {},
	} {
		if _, err := client.Start(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
