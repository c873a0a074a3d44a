package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxLine is the longest line accepted, in bytes.
const MaxLine = 16 << 20

// Error is a fault in a file, with the place where it was found.
type Error struct {
	// Name is the file's name, if it has one.
	Name string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line int
	Err  error
}

// Error returns "name:line: cause", less the parts that are unknown.
func (e *Error) Error() string {
	switch {
	case e.Name != "" && e.Line > 0:
		return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err)
	case e.Name != "":
		return fmt.Sprintf("%s: %v", e.Name, e.Err)
	case e.Line > 0:
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Open opens a file for reading, and refuses a folder. Its errors are an *Error.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, &Error{Name: path, Err: withoutPath(err)}
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.Join(&Error{Name: path, Err: errors.New("this is a folder, not a file")}, file.Close())
	}
	return file, nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Scanner reads lines, in the manner of bufio.Scanner.
type Scanner struct {
	name  string
	lines *bufio.Scanner
	text  string
	line  int
	err   error
}

// NewScanner reads from source. The name, which may be empty, is for errors.
func NewScanner(source io.Reader, name string) *Scanner {
	lines := bufio.NewScanner(obeyMark(source))
	lines.Buffer(nil, MaxLine+len("\r\n"))
	lines.Split(new(splitter).split)
	return &Scanner{name: name, lines: lines}
}

// Scan advances to the next line. It returns false at the end or on an error.
func (s *Scanner) Scan() bool {
	if s.err != nil {
		return false
	}
	if !s.lines.Scan() {
		if err := s.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			s.err = s.ErrorAt(s.line+1, fmt.Errorf("the line is longer than %d MiB", MaxLine>>20))
		} else if err != nil {
			s.err = s.ErrorAt(s.line+1, withoutPath(err))
		}
		return false
	}
	s.line++
	s.text = withoutPadding(s.lines.Text())
	return true
}

// Text returns the current line, without its line end.
func (s *Scanner) Text() string { return s.text }

// Line returns the number of the current line, from 1.
func (s *Scanner) Line() int { return s.line }

// Err returns the *Error that stopped Scan, or nil at the end of the text.
func (s *Scanner) Err() error { return s.err }

// Errorf returns an *Error at the current line.
func (s *Scanner) Errorf(format string, args ...any) error {
	return s.ErrorAt(s.line, fmt.Errorf(format, args...))
}

// ErrorAt returns an *Error at the given line, or of the whole file for line 0.
func (s *Scanner) ErrorAt(line int, cause error) error {
	return &Error{Name: s.name, Line: line, Err: cause}
}

// splitter remembers how far it has looked, so that a long line which arrives in
// small pieces is searched only once.
type splitter struct{ searched int }

// split is a bufio.SplitFunc for LF, CRLF and CR.
func (s *splitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[s.searched:], "\r\n"); i >= 0 {
		end = s.searched + i
	}
	rest := data[end:]
	if len(data) == 0 || !atEOF && (len(rest) == 0 || string(rest) == "\r") {
		s.searched = end
		return 0, nil, nil
	}
	s.searched = 0
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}
