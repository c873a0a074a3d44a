package epd

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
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

func endsWord(r rune) bool { return r == ';' || isBlank(r) }

func isRemark(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "%")
}

// splitWords splits a line, up to any remark that follows a semicolon.
func splitWords(line string) ([]word, error) {
	var words []word
	for {
		line = strings.TrimLeftFunc(line, isBlank)
		if line == "" || isRemark(line) && (len(words) == 0 || words[len(words)-1].isSemicolon()) {
			return words, nil
		}
		if len(words) == maxWords {
			return nil, fmt.Errorf("the line has more than %d words", maxWords)
		}
		var w word
		switch first, size := utf8.DecodeRuneInString(line); first {
		case '"', '“':
			var err error
			if w.text, line, err = cutString(line[size:]); err != nil {
				return nil, err
			}
			w.quoted = true
		case ';':
			w.text, line = ";", line[size:]
		default:
			end := strings.IndexFunc(line, func(r rune) bool { return endsWord(r) || r == '"' })
			if end < 0 {
				end = len(line)
			}
			w.text, line = line[:end], line[end:]
		}
		words = append(words, w)
	}
}

// cutString reads up to the quote that closes a string, which is one that ends a
// word and no quotation within the string.
func cutString(line string) (text, rest string, err error) {
	var out strings.Builder
	escaped, inQuotation := false, false
	for i, r := range line {
		rest = line[i+utf8.RuneLen(r):]
		next, _ := utf8.DecodeRuneInString(rest)
		isQuote := r == '"' || r == '”'
		switch {
		case escaped:
			escaped = false
		case r == '\\' && strings.ContainsRune(`\"”`, next):
			escaped = true
			continue
		case isQuote && (rest == "" || next == ';' || isBlank(next) && !inQuotation):
			return out.String(), rest, nil
		case isQuote && !inQuotation && hidesOperation(out.String()):
			return "", "", errUnclosed
		case isQuote || r == '“':
			inQuotation = !inQuotation
		}
		out.WriteRune(r)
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
