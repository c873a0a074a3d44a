package external

import (
	"errors"
	"strings"

	"halftwist/uci/client"
)

// FaultError tells that an engine crashed, hung, flooded its output or gave an
// answer that cannot be used. Its next search starts it again.
type FaultError struct {
	// Name is the engine's.
	Name string
	// What is the rest of the sentence, such as "has crashed (exit status 2)".
	What string
}

// Error says what the engine did.
func (f *FaultError) Error() string { return f.Name + " " + f.What }

// IsFault reports whether trying again may get past an error.
func IsFault(err error) bool {
	var fault *FaultError
	return errors.As(err, &fault)
}

func describe(err error) string {
	var fault *client.FaultError
	if !errors.As(err, &fault) {
		return "cannot be started: " + err.Error()
	}
	verb := map[client.FaultKind]string{
		client.Crashed: "has crashed", client.Stalled: "has stopped answering", client.Flooded: "has flooded its output",
	}[fault.Kind]
	return verb + " (" + fault.Detail + ")" + lastWords(err)
}

// lastWords quotes the line of a dead engine's standard error that is most likely
// to tell why: a panic's first, or else the last.
func lastWords(err error) string {
	var fault *client.FaultError
	if !errors.As(err, &fault) || fault.Kind != client.Crashed || fault.Stderr == "" {
		return ""
	}
	var line string
	for line = range strings.Lines(fault.Stderr) {
		if strings.HasPrefix(line, "panic: ") {
			break
		}
	}
	return `, saying "` + printable(line) + `"`
}
