package uci_test

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"halftwist/uci"
)

// patience only keeps a broken engine from hanging the tests.
const patience = time.Minute

// host drives a session over pipes, as a GUI does.
type host struct {
	t     *testing.T
	in    io.WriteCloser
	lines chan string
}

func newHost(t *testing.T) *host {
	t.Helper()
	commands, in := io.Pipe()
	answers, out := io.Pipe()
	h := &host{t: t, in: in, lines: make(chan string, 1<<16)}
	go func() { out.CloseWithError(uci.Serve(commands, out, uci.Config{})) }()
	go func() {
		defer close(h.lines)
		for lines := bufio.NewScanner(answers); lines.Scan(); {
			h.lines <- lines.Text()
		}
	}()
	t.Cleanup(func() { h.hangUp() })
	return h
}

// send writes the commands in one piece, so that races show.
func (h *host) send(commands ...string) {
	h.t.Helper()
	if _, err := io.WriteString(h.in, strings.Join(commands, "\n")+"\n"); err != nil {
		h.t.Fatal(err)
	}
}

// until returns the lines up to one with the prefix, or to the end of the output.
func (h *host) until(prefix string) (seen transcript) {
	h.t.Helper()
	timeout := time.After(patience)
	for {
		select {
		case line, open := <-h.lines:
			if !open {
				return seen
			}
			if seen = append(seen, line); strings.HasPrefix(line, prefix) {
				return seen
			}
		case <-timeout:
			h.t.Fatalf("no %q after:\n%v", prefix, seen)
		}
	}
}

// sync sends commands and returns all that is printed until they are obeyed.
func (h *host) sync(commands ...string) transcript {
	h.t.Helper()
	h.send(append(commands, "isready")...)
	seen := h.until("readyok")
	if !slices.Contains(seen, "readyok") {
		h.t.Fatalf("the session ended after:\n%v", seen)
	}
	return seen
}

// search sends commands that end with a "go", and requires exactly one answer.
func (h *host) search(commands ...string) transcript {
	h.t.Helper()
	h.send(commands...)
	seen := h.until("bestmove")
	if late := h.sync("stop"); len(late) > 1 {
		h.t.Fatalf("after bestmove came:\n%v", late)
	}
	return seen
}

// hangUp closes the input and returns the rest of the output.
func (h *host) hangUp() transcript {
	if err := h.in.Close(); err != nil {
		h.t.Error(err)
	}
	return h.until("\n")
}

type transcript []string

func (t transcript) String() string { return strings.Join(t, "\n") }

func (t transcript) starting(prefix string) transcript {
	return slices.DeleteFunc(slices.Clone(t), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

// last returns the words after the last line's keyword, among lines with the prefix.
func (t transcript) last(prefix, keyword string) []string {
	for _, line := range slices.Backward(t.starting(prefix)) {
		if _, rest, found := strings.Cut(" "+line, " "+keyword+" "); found {
			return strings.Fields(rest)
		}
	}
	return []string{"", "", ""}
}

func (t transcript) bestMove() string { return t.last("bestmove", "bestmove")[0] }

func (t transcript) score() string { return strings.Join(t.last("info depth", "score")[:2], " ") }

func (t transcript) fen() string { return strings.Join(t.last("Fen:", "Fen:"), " ") }

func (t transcript) notes() string { return t.starting("info string").String() }
