package uci

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
	"unicode"

	"halftwist/internal/safefile"
)

// maxLine is about two hundred times the longest game of chess.
const maxLine = 16 << 20

var errLineTooLong = fmt.Errorf("the line is longer than %d MiB", maxLine>>20)

// lineReader reads commands. Unlike a scanner it outlives an overlong line, and
// it leaves the bytes of a path as they came, whatever their encoding.
type lineReader struct{ in *bufio.Reader }

func newLineReader(in io.Reader) lineReader { return lineReader{bufio.NewReader(wakefulReader{in})} }

// wakefulReader has a timer pending as each read begins. In Go 1.26, a collection
// that starts just as a goroutine enters a blocking system call can halt the search
// until that call returns, unless a timer wakes the runtime's monitor.
type wakefulReader struct{ io.Reader }

func (r wakefulReader) Read(p []byte) (int, error) {
	defer time.AfterFunc(10*time.Millisecond, func() {}).Stop()
	return r.Reader.Read(p)
}

// next returns a line; with errLineTooLong, only its start. CR ends a line at once,
// as a host may send nothing after it, so CR LF also gives an empty line.
func (r lineReader) next() (string, error) {
	var line []byte
	for {
		c, err := r.in.ReadByte()
		switch {
		case err != nil && len(line) == 0:
			return "", err
		case err == nil && c != '\n' && c != '\r':
			if len(line) <= maxLine {
				line = append(line, c)
			}
		case len(line) > maxLine:
			return string(line[:r.in.Size()]), errLineTooLong
		default:
			// PowerShell starts what it pipes with a byte order mark.
			return strings.TrimPrefix(string(line), "\ufeff"), nil
		}
	}
}

// output keeps the lines of the reader and the searcher apart.
type output struct {
	mu sync.Mutex
	to io.Writer
	// log is the debug log, or nil.
	log *safefile.File
}

// Write implements io.Writer, for whole lines.
func (o *output) Write(lines []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	n, err := o.to.Write(lines)
	if o.log != nil {
		o.record("<< ", string(lines))
	}
	return n, err
}

// send writes lines in one piece.
func (o *output) send(lines ...string) { fmt.Fprintln(o, strings.Join(lines, "\n")) }

// note sends an "info string". Whatever it quotes, it stays one line of UTF-8.
func (o *output) note(format string, args ...any) {
	o.send("info string " + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}
