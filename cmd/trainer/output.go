package main

import (
	"io"

	"github.com/schollz/progressbar/v3"

	"halftwist/cmd/internal/usage"
)

// output holds a command's streams, so that tests can supply their own.
type output struct{ stdout, stderr io.Writer }

// newProgress returns a bar that shows only on a terminal.
func (o output) newProgress(total int64, unit string) *progressbar.ProgressBar {
	return usage.NewProgress(o.stderr, total, unit)
}
