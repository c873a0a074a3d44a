package main

import (
	"errors"
	"io"

	"halftwist/cmd/internal/usage"
	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
)

// readInput hands read a file, or standard input for "-", with its name for errors.
// It refuses a file that standard output is being added to.
func (con console) readInput(path string, read func(source io.Reader, name string) error) error {
	input := safefile.Use{Role: "the input", Path: path}
	if path == "-" {
		input.Path, input.Stream = "", usage.File(con.stdin)
	}
	if err := safefile.Distinct(input, safefile.Use{Role: "standard output", Stream: usage.File(con.stdout), Written: true}); err != nil {
		return err
	}
	if path == "-" {
		return read(con.stdin, "standard input")
	}
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(read(file, path), file.Close())
}
