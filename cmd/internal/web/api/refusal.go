package api

import "fmt"

// Refusal is an error that is fit to show a player.
type Refusal struct { //nolint:errname // "refusal" already says that it is an error
	// Status is the HTTP status of the reply.
	Status int
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// Refuse returns a Refusal.
func Refuse(status int, format string, args ...any) error {
	return &Refusal{Status: status, Reason: fmt.Sprintf(format, args...)}
}
