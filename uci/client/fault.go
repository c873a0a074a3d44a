package client

import (
	"strings"
	"sync"
)

// FaultKind is a way in which an engine fails.
type FaultKind uint8

// The kinds of fault.
const (
	Crashed FaultKind = iota + 1 // it exited or closed its pipes
	Stalled                      // it did not answer in time
	Flooded                      // it printed far more than any search does
)

// FaultError is the error of an engine that failed. Its process is gone, and every
// later call returns the same error.
type FaultError struct {
	Kind FaultKind
	// Detail is a short phrase, such as "exit status 2".
	Detail string
	// Stderr is the end of what the engine wrote to its standard error.
	Stderr string
}

// Error says what the engine did.
func (f *FaultError) Error() string {
	verb := map[FaultKind]string{Crashed: "disconnects", Stalled: "stalls", Flooded: "floods its output"}[f.Kind]
	return "the engine " + verb + " (" + f.Detail + ")"
}

const tailBytes = 4096

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	kept []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	if extra := len(t.kept) - tailBytes; extra > 0 {
		t.kept = t.kept[:copy(t.kept, t.kept[extra:])]
	}
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.kept), "?"))
}
