package main

import (
	"errors"
	"io"

	"github.com/schollz/progressbar/v3"

	"halftwist/cmd/internal/usage"
	"halftwist/internal/safefile"
)

// output holds a command's streams, so that tests can supply their own.
type output struct{ stdout, stderr io.Writer }

// newProgress returns a bar that shows only on a terminal.
func (o output) newProgress(total int64, unit string) *progressbar.ProgressBar {
	return usage.NewProgress(o.stderr, total, unit)
}

// writeOutput writes a file whole or not at all. It is claimed before fill does its
// long work, and must be new unless force is set. It is never one of the inputs.
func writeOutput(path string, force bool, inputs []string, fill func(io.Writer) error) error {
	uses := []safefile.Use{{Role: "the output", Path: path, Written: true}}
	for _, input := range inputs {
		uses = append(uses, safefile.Use{Role: "an input", Path: input})
	}
	if err := safefile.Distinct(uses...); err != nil {
		return err
	}
	mode := safefile.Create
	if force {
		mode = safefile.Replace
	}
	file, err := safefile.Claim(path, mode)
	if err != nil {
		return err
	}
	if !file.Plain() {
		return errors.Join(fill(file), file.Close())
	}
	return errors.Join(file.Rewrite(fill), file.Close())
}
