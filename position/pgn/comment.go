package pgn

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// nextGame starts the line at which a lost brace stops swallowing the file.
const nextGame = `[Event "`

// Join makes one comment of several, and leaves out those that are empty.
func Join(comments ...string) string {
	if len(comments) == 1 {
		return comments[0]
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(comments), func(c string) bool { return c == "" }), " ")
}

// braceComment reads a comment, with its braces and its line breaks.
func (l *lexer) braceComment() (string, error) {
	var text strings.Builder
	for quotesGame := false; ; {
		if end := l.closingBrace(); end >= 0 {
			last := l.rest[:end+1]
			if l.rest = l.rest[end+1:]; text.Len() == 0 {
				return last, nil
			}
			return text.String() + last, nil
		}
		text.WriteString(l.rest + "\n")
		if l.rest = ""; text.Len() > maxGameText {
			return "", errTooMuchText
		}
		more := l.nextLine()
		if more && !quotesGame && strings.HasPrefix(l.rest, nextGame) {
			quotesGame = l.closesLater(0, true)
			more = quotesGame
		}
		if !more {
			return "", errors.New(`the comment is not closed with "}"`)
		}
	}
}

// closingBrace finds the end of a comment on the current line, or returns -1.
//
// In Shift-JIS, GBK and Big5 a "}" may be the second byte of a character, while in
// other code pages the same two bytes are a letter and the comment's end. The
// grammar tells which: that brace is text if another follows with nothing to close.
func (l *lexer) closingBrace() int {
	for end := 0; ; end++ {
		i := strings.IndexByte(l.rest[end:], '}')
		if i < 0 {
			return -1
		}
		if end += i; !mayBeTrail(l.rest, end) || !l.closesLater(end+1, false) {
			return end
		}
	}
}

// mayBeTrail reports whether a byte may end a character of a double-byte code page.
func mayBeTrail(text string, i int) bool {
	const enough = 256 // to tell UTF-8, and to keep a long line from taking quadratic time
	if i == 0 || text[i-1] < utf8.RuneSelf {
		return false
	}
	start := max(i-enough, 0)
	for start > 0 && start < i-1 && !utf8.RuneStart(text[start]) {
		start++
	}
	return !utf8.ValidString(text[start:i])
}

// closesLater reports whether the next brace, from a place in the current line on,
// would close nothing if the text there were moves and comments.
func (l *lexer) closesLater(from int, passesTags bool) bool {
	const farthest = 1 << 16
	text, prose, bare := l.rest, false, true
	// Letters that touch the brace are no moves, whatever follows them.
	joined := from > 0 && from+1 < len(text) && isLeadByte(text[from])
	for n, seen := 0, 0; seen < farthest; n++ {
		for i := from; i < len(text); i++ {
			switch c := text[i]; {
			case c == '}':
				return true
			case c == '{' && !joined && !mayBeTrail(text, i):
				return false
			case !prose && startsLineComment(text, i, bare):
				i = len(text)
			case c == '[' && !passesTags && isTagStart(text[i:]):
				return false
			case c > ' ':
				prose, bare = prose || c >= utf8.RuneSelf, false
			}
		}
		var more bool
		if text, more = l.lineAhead(n); !more {
			break
		}
		from, seen = 0, seen+len(text)+1
	}
	return false
}

// startsLineComment reports whether the rest of a line is surely a comment of its own,
// and not more of one that seemed to end. Bare says that nothing has come between.
func startsLineComment(text string, i int, bare bool) bool {
	if text[i] == ';' {
		return i == 0 || text[i-1] <= ' '
	}
	return i == 0 && (text[i] == '%' || text[i] == '#' && !bare)
}

var (
	tagStart = regexp.MustCompile(`^\[\s*\w+\s*"`)
	command  = regexp.MustCompile(`\[%\w[^\[\]]*\]`)
	fold     = regexp.MustCompile(`[ \t]*\n[ \t]*`)
)

func isTagStart(text string) bool { return tagStart.MatchString(text[:min(len(text), 64)]) }

// commentText takes off a comment's braces, and mends any command, such as
// [%clk 0:03:00], that was wrapped: programs look for those on one line.
func commentText(raw string) string {
	text := trimSpace(raw[1 : len(raw)-1])
	if !strings.Contains(text, "\n") {
		return text
	}
	return command.ReplaceAllStringFunc(text, func(c string) string {
		if strings.Contains(c, "\n\n") {
			return c
		}
		return fold.ReplaceAllString(c, " ")
	})
}

// trimSpace knows only ASCII, since other spaces may be letters in some code page.
func trimSpace(text string) string { return strings.Trim(text, " \t\r\n\v\f") }

// formatComment writes a comment so that no text can break out of it, or returns ""
// for none. PGN cannot escape a closing brace, so with one, braces become parentheses.
func formatComment(text string) string {
	if text = trimSpace(text); text == "" {
		return ""
	}
	if strings.ContainsAny(text, "\r\n\x00\x1a") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", " ", "\x1a", " ").Replace(text)
		text = strings.ReplaceAll(text, "\n"+nextGame, "\n "+nextGame)
	}
	if text = "{" + text + "}"; readsWhole(text) {
		return text
	}
	// Second bytes of characters are spared, if that is enough.
	for _, spare := range []bool{true, false} {
		safe := []byte(text)
		for i := 1; i < len(text)-1; i++ {
			if brace := strings.IndexByte("{}", text[i]); brace >= 0 && (!spare || !mayBeTrail(text, i)) {
				safe[i] = "()"[brace]
			}
		}
		if !spare || readsWhole(string(safe)) {
			text = string(safe)
			break
		}
	}
	return text
}

// readsWhole reports whether the lexer would end a comment at its last byte.
func readsWhole(comment string) bool {
	if strings.IndexByte(comment, '}') == len(comment)-1 {
		return true
	}
	return newLexer(strings.NewReader(comment), "").next().raw == comment
}
