package rooms

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/dustin/go-humanize"
)

const (
	journalMagic = "halftwist-room"
	// Each journalVersion has all that the one before it has.
	journalVersion = 3
	journalSuffix  = ".room"
	// maxJournalBytes is several times what MaxEvents can fill.
	maxJournalBytes = 64 << 20
	// probeBytes is more than any event takes.
	probeBytes = 8 << 10
)

// journal is a room's file: a line with the magic word and version, then one
// event a line, in JSON. A line counts once its newline is written, so a write
// that a crash cuts short is as if it had never begun.
type journal struct {
	path string
	// size is the length of the whole lines.
	size int64
}

// add hands an event to the operating system, where it outlives the process.
func (j *journal) add(e event) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	flags := os.O_WRONLY
	if j.size == 0 {
		flags |= os.O_CREATE | os.O_EXCL
		line = fmt.Appendf(nil, "%s %d\n%s", journalMagic, journalVersion, line)
	}
	file, err := os.OpenFile(j.path, flags, 0o600)
	if err != nil {
		return err
	}
	// Writing at size covers a torn line, whose remains have no newline.
	written, err := file.WriteAt(append(line, '\n'), j.size)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, j.rollBack())
	}
	j.size += int64(written)
	return nil
}

func (j *journal) rollBack() error {
	if j.size == 0 {
		return os.Remove(j.path)
	}
	return os.Truncate(j.path, j.size)
}

// hasRoom reports whether an event could be added. What it writes is a torn line.
func (j *journal) hasRoom() bool {
	file, err := os.OpenFile(j.path, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	_, err = file.WriteAt(bytes.Repeat([]byte(" "), probeBytes), j.size)
	return errors.Join(err, file.Close(), j.rollBack()) == nil
}

// load passes each event of the file to apply.
func (j *journal) load(apply func(event) error) error {
	file, err := os.Open(j.path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read from
	data, err := io.ReadAll(io.LimitReader(file, maxJournalBytes+1))
	if err != nil {
		return err
	}
	if len(data) > maxJournalBytes {
		return fmt.Errorf("%s: larger than %s", j.path, humanize.IBytes(maxJournalBytes))
	}
	return j.replay(data, apply)
}

func (j *journal) replay(data []byte, apply func(event) error) error {
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	j.size = int64(len(data))
	number, events := 0, 0
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		var err error
		if number++; number == 1 {
			err = checkHeader(line)
		} else if len(bytes.TrimSpace(line)) > 0 {
			var e event
			if err = json.Unmarshal(line, &e); err == nil {
				err = apply(e)
			}
			events++
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", j.path, number, err)
		}
	}
	if events == 0 {
		return fmt.Errorf("%s: holds no game", j.path)
	}
	return nil
}

func checkHeader(line []byte) error {
	var version int
	if _, err := fmt.Sscanf(string(line), journalMagic+" %d", &version); err != nil {
		return fmt.Errorf("not a saved room: it must begin with %q, in UTF-8", journalMagic)
	}
	if version < 1 || version > journalVersion {
		return fmt.Errorf("saved in format %d, and this halftwist reads formats 1 to %d", version, journalVersion)
	}
	return nil
}
