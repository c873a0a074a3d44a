//go:build unix

package match_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func isRunning(pid int) bool {
	// In a container nothing may reap an orphan, so a zombie counts as gone.
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func (a arena) wantNoSurvivors() {
	a.t.Helper()
	pids := strings.Fields(a.read("pids"))
	if len(pids) < 4 {
		a.t.Errorf("only %d processes were started", len(pids))
	}
	deadline := time.Now().Add(30 * time.Second)
	for _, text := range pids {
		pid, _ := strconv.Atoi(text)
		for isRunning(pid) {
			if time.Now().After(deadline) {
				a.t.Fatalf("process %d outlived the match", pid)
			}
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func TestNoProcessOutlivesAFinishedMatch(t *testing.T) {
	t.Parallel()
	a := newArena(t)
	a.mustRun("-fake arg=fault=crash -fake -each depth=1 arg=pids=@pids -rounds 1 -recover -srand 1")
	a.wantNoSurvivors()
}

func TestNoProcessOutlivesASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			// The engines hang in the third game, whose opening is longer.
			a := newArena(t)
			a.write("book.pgn", "1. e4 *\n1. e4 e5 2. Nf3 Nc6 *\n")
			cmd, lines := a.background(twoFakes + "-each arg=pids=@pids arg=fault=hang arg=ply=4 -maxmoves 1 -openings file=@book.pgn -log file=@log")
			awaitGames(t, lines, 2)
			for strings.Count(a.read("log"), "<--- go") < 5 {
				time.Sleep(10 * time.Millisecond)
			}
			if err := cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			rest := ""
			for lines.Scan() {
				rest += lines.Text() + "\n"
			}
			_ = cmd.Wait()
			if signal == syscall.SIGINT {
				wantAll(t, rest, "Games: 2,", "interrupted after 2 games", "-resume")
			}
			if games := len(a.games()); games != 2 {
				t.Errorf("%d games are saved", games)
			}
			a.wantNoSurvivors()
		})
	}
}
