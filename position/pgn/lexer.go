package pgn

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"halftwist/internal/textfile"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	tagToken
	commentToken
	openToken
	closeToken
	wordToken
	badToken
)

type token struct {
	kind tokenKind
	// text is a word, a comment or a tag's value.
	text string
	// name is a tag's name.
	name string
	// err is what is wrong with a badToken.
	err        error
	line       int
	startsLine bool
	// offset is where the token starts in the lexer's text.
	offset int
}

// lexer splits a file into tokens, with room to put one back.
type lexer struct {
	lines *textfile.Scanner
	rest  string
	fresh bool // nothing of the current line has been read
	held  token
	holds bool
	// text is the lines read since takeText, if keepsText.
	text      []byte
	keepsText bool
}

// offset is where the unread part of text starts.
func (l *lexer) offset() int {
	if l.rest == "" {
		return len(l.text)
	}
	return len(l.text) - len("\n") - len(l.rest)
}

// takeText returns the text up to the next token, and forgets it.
func (l *lexer) takeText() string {
	end := l.offset()
	if l.holds {
		end, l.held.offset = l.held.offset, 0
	}
	taken := string(l.text[:end])
	l.text = l.text[end:]
	return taken
}

func (l *lexer) putBack(t token) { l.held, l.holds = t, true }

func (l *lexer) next() token {
	if l.holds {
		l.holds = false
		return l.held
	}
	for l.rest = trimLeft(l.rest); l.rest == ""; l.rest = trimLeft(l.rest) {
		if !l.nextLine() {
			return token{kind: endToken, line: l.lines.Line(), offset: l.offset()}
		}
		if strings.HasPrefix(l.rest, "%") || strings.HasPrefix(l.rest, "#") {
			l.rest = ""
		}
	}
	t := token{line: l.lines.Line(), startsLine: l.fresh, offset: l.offset()}
	l.fresh = false
	switch l.rest[0] {
	case '[':
		t.kind = tagToken
		t.name, t.text, l.rest, t.err = cutTag(l.rest)
	case '{':
		t.kind = commentToken
		t.text, t.err = l.braceComment()
	case ';':
		t.kind, t.text, l.rest = commentToken, strings.TrimSpace(l.rest[1:]), ""
	case '(':
		t.kind, l.rest = openToken, l.rest[1:]
	case ')':
		t.kind, l.rest = closeToken, l.rest[1:]
	case '}':
		t.err, l.rest = errors.New(`"}" closes no comment`), l.rest[1:]
	default:
		t.kind = wordToken
		t.text, l.rest = cutWord(l.rest)
	}
	if t.err != nil && t.kind != tagToken {
		t.kind = badToken
	}
	return t
}

// skipMoves passes quickly over the moves, move numbers and whole comments that
// come next on the line. None of them can end a game.
func (l *lexer) skipMoves() {
	for !l.holds && !l.fresh {
		text, length := strings.TrimLeft(l.rest, " "), 0
		switch {
		case text == "" || text[0] == '0':
		case text[0] == '{':
			length = strings.IndexByte(text, '}') + 1
		default:
			for length < len(text) && isMoveByte(text[length]) {
				length++
			}
			if length < len(text) && text[length] != ' ' {
				length = 0
			}
		}
		if length == 0 {
			return
		}
		l.rest = text[length:]
	}
}

// isMoveByte leaves out the "-", "/" and ":" of a result.
func isMoveByte(b byte) bool {
	return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '.' || b == '+' || b == '='
}

func (l *lexer) nextLine() bool {
	if !l.lines.Scan() {
		l.rest = ""
		return false
	}
	l.rest, l.fresh = l.lines.Text(), true
	if l.keepsText {
		l.text = append(append(l.text, l.rest...), '\n')
	}
	return true
}

// braceComment reads a comment, joining its lines with spaces. It stops at the
// next game's first tag, so that a lost brace cannot swallow whole games.
func (l *lexer) braceComment() (string, error) {
	var text strings.Builder
	l.rest = l.rest[1:]
	for {
		part, after, closed := strings.Cut(l.rest, "}")
		if part = strings.TrimSpace(part); part != "" && text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(part)
		if l.rest = after; closed {
			l.fresh = false
			return text.String(), nil
		}
		if text.Len() > maxGameText {
			return "", errTooMuchText
		}
		if !l.nextLine() || strings.HasPrefix(l.rest, `[Event "`) {
			return "", errors.New(`the comment is not closed with "}"`)
		}
	}
}

// isBlank includes the invisible characters that come with text copied from a page.
func isBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' '
	}
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
}

func trimLeft(text string) string { return strings.TrimLeftFunc(text, isBlank) }

func cutWord(text string) (word, rest string) {
	for i, r := range text {
		switch r {
		case '(':
			// A promotion written e8(N) is no variation.
			if i+2 < len(text) && text[i+2] == ')' && strings.IndexByte("QRBN", text[i+1]) >= 0 {
				return text[:i] + "=" + text[i+1:i+2], text[i+3:]
			}
		case ')', '{', '}', '[', ';', '$':
		default:
			if !isBlank(r) {
				continue
			}
		}
		if i > 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}
