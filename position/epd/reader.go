package epd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"halftwist/internal/textfile"
	"halftwist/position"
)

// positionFields is how many fields of a FEN come before its counters.
const positionFields = 4

// Reader reads the records of one file in turn.
type Reader struct {
	lines *textfile.Scanner
	parse func(fen string) (position.Position, error)
	ended bool
}

// NewReader reads from source, and hands each FEN to parse. The name, which may
// be empty, is for errors.
func NewReader(source io.Reader, name string, parse func(fen string) (position.Position, error)) *Reader {
	return &Reader{lines: textfile.NewScanner(source, name), parse: parse}
}

// Read returns the next record, or io.EOF after the last. It passes over blank
// lines and those that start with #, //, % or a semicolon. Any other error is a
// *textfile.Error; reading may go on after it.
func (r *Reader) Read() (*Record, error) {
	line, err := r.nextLine()
	if err != nil {
		return nil, err
	}
	record, err := r.parseLine(line)
	if err != nil && strings.Contains(r.lines.Text(), "\x1b[") {
		err = errors.New("the line holds a terminal's colour codes")
	}
	if err != nil {
		return nil, r.lines.ErrorAt(r.lines.Line(), err)
	}
	return record, nil
}

// Skip passes over the next record unchecked, which is far faster than Read.
func (r *Reader) Skip() error {
	_, err := r.nextLine()
	return err
}

func (r *Reader) nextLine() (string, error) {
	for !r.ended && r.lines.Scan() {
		if line := trimBlanks(r.lines.Text()); line != "" && line[0] != ';' && !isRemark(line) {
			return line, nil
		}
	}
	if r.ended {
		return "", io.EOF
	}
	r.ended = true
	return "", cmp.Or(r.lines.Err(), io.EOF)
}

func (r *Reader) parseLine(line string) (*Record, error) {
	if line[0] == '[' {
		return nil, errors.New("this looks like PGN, not EPD")
	}
	words, err := splitWords(line)
	if err != nil {
		return nil, err
	}
	var fields []string
	for len(words) > 0 && len(fields) < positionFields && !words[0].isSemicolon() && !isKnownCode(words[0].text) {
		fields, words = append(fields, plainDash(words[0].text)), words[1:]
	}
	record := &Record{Line: r.lines.Line()}
	counters, wordsErr := record.readOperations(words)
	if len(fields) == positionFields {
		counters = append(counters, "", "")
		fields = append(fields, cmp.Or(record.Text("hmvc"), counters[0], "0"), cmp.Or(record.Text("fmvn"), counters[1], "1"))
	}
	// A bad position explains more than what follows it.
	if record.Position, err = r.parse(strings.Join(fields, " ")); err != nil {
		return nil, err
	}
	return record, wordsErr
}

// readOperations fills in r.Operations, and returns the FEN's counters from
// wherever they stand among them.
func (r *Record) readOperations(words []word) (counters []string, err error) {
	for len(words) > 0 {
		switch w := words[0]; {
		case w.isSemicolon():
			words = words[1:]
		case !w.quoted && strings.Trim(plainDash(w.text), "-") == "":
			words = words[1:] // a spare empty field
		case !w.quoted && isRemark(w.text):
			return counters, nil
		case !w.quoted && strings.Count(w.text, "/") > 2:
			return nil, errors.New("there are two positions on the line")
		case isNumber(w.text) && len(counters) < 2 && len(r.Operations) == 0:
			counters, words = append(counters, w.text), words[1:]
		case len(counters) == 0 && isCounterPair(words):
			counters, words = []string{w.text, words[1].text}, words[2:]
		case !w.quoted && isCode(w.text):
			words = r.addOperation(w.text, words[1:])
		case len(r.Operations) > 0:
			words = r.addOperation("c0", words) // a note, such as the players' names
		default:
			return nil, fmt.Errorf("%.40q is not an opcode, such as bm or id", w.text)
		}
	}
	return counters, nil
}

// addOperation takes an operation's operands from words, and returns the rest.
func (r *Record) addOperation(code string, words []word) []word {
	op := Operation{Code: code}
	for previous := (word{}); len(words) > 0 && !endsOperation(op, previous, words); words = words[1:] {
		previous = words[0]
		op.Operands = append(op.Operands, previous.text)
	}
	r.Operations = append(r.Operations, op)
	return words
}

func isCounterPair(words []word) bool {
	return len(words) >= 2 && isNumber(words[0].text) && isNumber(words[1].text) && (len(words) == 2 || words[2].isSemicolon())
}

// plainDash undoes a word processor's change to an empty field.
func plainDash(field string) string {
	if r, size := sign(field); size == len(field) && strings.ContainsRune("–—−", r) {
		return "-"
	}
	return field
}

// endsOperation reports whether the coming words belong to another operation,
// with or without a semicolon between.
func endsOperation(op Operation, previous word, coming []word) bool {
	next := coming[0]
	switch {
	case next.isSemicolon():
		return true
	case next.quoted || len(op.Operands) == 0 || len(coming) < 2 || coming[1].isSemicolon():
		return false
	case isCommentCode(op.Code) && !previous.quoted:
		return false // unquoted prose
	case isCommentCode(next.text):
		return coming[1].quoted // else c4 is a move
	}
	return isKnownCode(next.text) || isDepthCode(op.Code) && isDepthCode(next.text) && isNumber(coming[1].text)
}

func isCode(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return text != "" && strings.Contains(letters, text[:1]) && strings.Trim(text, letters+"0123456789_") == ""
}

// isKnownCode reports the common opcodes that cannot be a move or a FEN's field.
func isKnownCode(text string) bool {
	return slices.Contains([]string{"bm", "am", "dm", "id", "pv", "pm", "sm", "hmvc", "fmvn", "acd", "acn", "acs", "ce", "eco"},
		strings.ToLower(text))
}

func isCommentCode(text string) bool {
	return len(text) == 2 && (text[0] == 'c' || text[0] == 'C') && isNumber(text[1:])
}

// isDepthCode reports the D1, D2 and so on of perft suites.
func isDepthCode(text string) bool {
	return len(text) > 1 && (text[0] == 'D' || text[0] == 'd') && isNumber(text[1:])
}
