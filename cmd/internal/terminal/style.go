package terminal

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parameters of the terminal's "select graphic rendition" sequence.
const (
	bold    = "1"
	faint   = "2"
	alarm   = "1;31"
	triumph = "1;32"
)

// eraseLine returns the cursor to the start of a blank line.
const eraseLine = "\r\x1b[K"

const (
	cursorUp   = "\x1b[A"
	eraseBelow = "\r\x1b[J"
)

var styleSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

func styled(color bool, style, text string) string {
	if !color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func visibleWidth(text string) int {
	return utf8.RuneCountInString(styleSequence.ReplaceAllString(text, ""))
}

// printable disarms text that came from a file or a player, which could
// otherwise carry commands to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}
