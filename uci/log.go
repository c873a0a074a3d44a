package uci

import (
	"errors"
	"fmt"
	"strings"

	"halftwist/internal/safefile"
)

// setLog obeys "Debug Log File". It adds to the file, which several engines may share.
func (o *output) setLog(path string) (err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	var file *safefile.File
	if path != "" {
		if file, err = safefile.Claim(path, safefile.Join); err != nil {
			return err
		}
		if err := file.Share(); err != nil {
			return errors.Join(err, file.Close())
		}
	}
	if o.log != nil {
		err = o.log.Close()
	}
	o.log = file
	return err
}

// logInput records a line from the host.
func (o *output) logInput(line string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if line != "" {
		o.record(">> ", line+"\n")
	}
}

// record marks lines as Stockfish's log does. A log that fails is given up.
func (o *output) record(mark, lines string) {
	if o.log == nil {
		return
	}
	var text []byte
	for line := range strings.Lines(lines) {
		text = append(append(text, mark...), line...)
	}
	if _, err := o.log.Write(text); err != nil {
		_ = o.log.Close()
		o.log = nil
		_, _ = fmt.Fprintf(o.to, "info string error: the debug log has stopped: %q\n", err)
	}
}
