package client_test

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"halftwist/uci/client"
)

// chatter is an engine that prints in bursts while it ponders, and moves only when told to.
func chatter() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch command := lines.Text(); {
		case command == "uci":
			fmt.Println("uciok")
		case command == "isready":
			fmt.Println("readyok")
		case strings.HasPrefix(command, "go ponder"):
			fmt.Print(strings.Repeat("info\n", 1000))
		case command == "stop", command == "ponderhit":
			fmt.Println("bestmove e2e4")
		}
	}
}

func TestAnEngineIsToldToMoveWhileItsLinesAreRead(t *testing.T) {
	read := make(chan struct{}, 1)
	engine := start(t.Context(), t, "chatter", client.Config{
		Timeouts: client.Timeouts{Ping: 20 * time.Second},
		Log: func(_ bool, line string) {
			if line == "info" {
				select {
				case read <- struct{}{}:
				default:
				}
			}
		},
	})
	for round := range 1000 {
		err := engine.Ponder(client.Request{})
		<-read
		if err == nil && round%2 == 0 {
			err = engine.StopPondering()
		} else if err == nil {
			_, err = engine.Search(client.Request{})
		}
		if err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
		select {
		case <-read:
		default:
		}
	}
}
