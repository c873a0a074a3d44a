package textfile

import (
	"strings"
	"unicode/utf8"
)

const (
	escapeBase  = 0x10ff00
	firstEscape = escapeBase + utf8.RuneSelf
)

// Escape makes UTF-8 of any text, as JSON needs, and loses nothing: each other byte
// becomes a private character. 0x80 is U+10FF80, and so on.
func Escape(text string) string {
	var out strings.Builder
	for text != "" {
		// Such a character in the text itself goes byte by byte, and so comes back too.
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 || r >= firstEscape {
			r, size = escapeBase+rune(text[0]), 1
		}
		out.WriteRune(r)
		text = text[size:]
	}
	return out.String()
}

// Unescape undoes Escape. Bytes that were never escaped stay as they are.
func Unescape(escaped string) string {
	var out strings.Builder
	for escaped != "" {
		r, size := utf8.DecodeRuneInString(escaped)
		if r >= firstEscape {
			out.WriteByte(byte(r - escapeBase))
		} else {
			out.WriteString(escaped[:size])
		}
		escaped = escaped[size:]
	}
	return out.String()
}
