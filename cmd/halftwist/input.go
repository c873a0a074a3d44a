package main

import (
	"errors"
	"io"

	"halftwist/internal/textfile"
)

// readInput hands read a file, or standard input for "-", with its name for errors.
func (con console) readInput(path string, read func(source io.Reader, name string) error) error {
	if path == "-" {
		return read(con.stdin, "standard input")
	}
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(read(file, path), file.Close())
}
