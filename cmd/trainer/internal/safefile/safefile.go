// Package safefile writes files that a kill cannot leave half written.
package safefile

import (
	"bufio"
	"errors"
	"io"
	"os"
)

// Write fills a temporary file, and then gives it the name path.
func Write(path string, fill func(io.Writer) error) error {
	partial := path + ".partial"
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<20)
	if err = errors.Join(fill(buffered), buffered.Flush(), file.Sync(), file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first error is the one to tell
	}
	return err
}
