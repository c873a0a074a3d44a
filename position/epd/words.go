package epd

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const maxWords = 100_000

var errUnclosed = errors.New("a string lacks its closing quote")

// word is a run of text, a quoted string, or a semicolon.
type word struct {
	text   string
	quoted bool
}

func (w word) isSemicolon() bool { return w == word{text: ";"} }

// isBlank includes the invisible characters that come with text copied from a page,
// and stray control bytes.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

// sign decodes the first character as part of the notation, in which a byte that is
// not UTF-8 is a word processor's quote, dash or space. People's own text keeps its bytes.
func sign(text string) (r rune, size int) {
	if r, size = utf8.DecodeRuneInString(text); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(text[0])
	}
	return r, size
}

func trimBlanks(text string) string {
	for r, size := sign(text); text != "" && isBlank(r); r, size = sign(text) {
		text = text[size:]
	}
	return text
}

func wordLength(text string) (length int) {
	for length < len(text) {
		r, size := sign(text[length:])
		if r == ';' || r == '"' || isBlank(r) {
			break
		}
		length += size
	}
	return length
}

func isRemark(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "%")
}

// splitWords splits a line, up to any remark that follows a semicolon.
func splitWords(line string) ([]word, error) {
	var words []word
	for {
		line = trimBlanks(line)
		if line == "" || isRemark(line) && (len(words) == 0 || words[len(words)-1].isSemicolon()) {
			return words, nil
		}
		if len(words) == maxWords {
			return nil, fmt.Errorf("the line has more than %d words", maxWords)
		}
		var w word
		switch first, size := sign(line); first {
		case '"', '“':
			var err error
			if w.text, line, err = cutString(line[size:], line[0] != '"' && size == 1); err != nil {
				return nil, err
			}
			w.quoted = true
		case ';':
			w.text, line = ";", line[size:]
		default:
			end := wordLength(line)
			w.text, line = line[:end], line[end:]
		}
		words = append(words, w)
	}
}

// cutString reads up to the quote that closes a string, which is one that ends a
// word and no quotation within the string. If the quote that opened it was not UTF-8,
// that one need not be.
func cutString(line string, latinQuotes bool) (text, rest string, err error) {
	var out strings.Builder
	escaped, inQuotation, afterByte := false, false, false
	for i, r := range line {
		latin, size := sign(line[i:])
		rest = line[i+size:]
		next, _ := sign(rest)
		isByte := r != latin
		if latinQuotes {
			r = latin
		}
		isQuote := r == '"' || r == '”'
		switch {
		case escaped:
			escaped = false
		case r == '\\' && !afterByte && (next == '\\' || next == '"' || strings.HasPrefix(rest, "”")):
			escaped = true
			continue
		case isQuote && (rest == "" || next == ';' || isBlank(next) && !inQuotation):
			return out.String(), rest, nil
		case isQuote && !inQuotation && hidesOperation(out.String()):
			return "", "", errUnclosed
		case isQuote || r == '“':
			inQuotation = !inQuotation
		}
		out.WriteString(line[i : i+size])
		afterByte = isByte // in Shift-JIS, a backslash may then be half of a character
	}
	// An unclosed string can only be trusted if it hides no other operation.
	if text = strings.TrimRight(out.String(), "; \t"); strings.Contains(text, ";") {
		return "", "", errUnclosed
	}
	return text, "", nil
}

// hidesOperation reports text that ends like `; c0 `, before the quote of what
// should have been the next operation's string.
func hidesOperation(text string) bool {
	_, last, found := strings.Cut(text[max(len(text)-len(";  eco  "), 0):], ";")
	last = strings.TrimSpace(last)
	return found && (isKnownCode(last) || isCommentCode(last))
}
