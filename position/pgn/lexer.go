package pgn

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"halftwist/internal/textfile"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	tagToken
	commentToken
	escapeToken // a line that starts with "%"
	openToken
	closeToken
	wordToken
	badToken
)

type token struct {
	kind tokenKind
	// text is a word, a comment, an escaped line or a tag's value.
	text string
	// name is a tag's name.
	name string
	// raw is a comment or an escaped line as the file has it.
	raw string
	// err is what is wrong with a badToken.
	err  error
	line int
	// breaks is how many line ends part the token from the one before.
	breaks int
	// offset is where the token starts in the lexer's text.
	offset int
}

func (t token) isNote() bool { return t.kind == commentToken || t.kind == escapeToken }

// lexer splits a file into tokens, which may be put back.
type lexer struct {
	lines *textfile.Scanner
	ahead []string // lines that have been looked at, but not reached
	line  int
	rest  string
	// breaks is how many line ends have been passed since the last token.
	breaks int
	held   []token // the last is the next
	// text is the lines read since takeText, if keepsText. It starts at offset taken.
	text      []byte
	taken     int
	keepsText bool
}

func newLexer(source io.Reader, name string) *lexer {
	return &lexer{lines: textfile.NewScanner(source, name)}
}

// offset is where the unread part of the line starts.
func (l *lexer) offset() int {
	if l.rest == "" {
		return l.taken + len(l.text)
	}
	return l.taken + len(l.text) - len("\n") - len(l.rest)
}

// takeText returns the text up to the next token, and forgets it.
func (l *lexer) takeText() string {
	end := l.peek().offset - l.taken
	text := string(l.text[:end])
	l.text, l.taken = l.text[end:], l.taken+end
	return text
}

func (l *lexer) putBack(tokens ...token) {
	for i := len(tokens) - 1; i >= 0; i-- {
		l.held = append(l.held, tokens[i])
	}
}

func (l *lexer) peek() token {
	if len(l.held) == 0 {
		l.putBack(l.next())
	}
	return l.held[len(l.held)-1]
}

// peekPastNotes returns the next token that is neither a comment nor an escaped line.
func (l *lexer) peekPastNotes() token {
	notes := l.notes()
	t := l.peek()
	l.putBack(notes...)
	return t
}

// restOfLine makes a comment of the word or "(" that has just been peeked at, and of
// its line up to any tag or comment.
func (l *lexer) restOfLine() token {
	t, end := l.next(), 0
	for end < len(l.rest) && (l.rest[end] != '{' && l.rest[end] != '[' || mayBeTrail(l.rest, end)) {
		end++
	}
	t.raw, l.rest = formatComment(cmp.Or(t.text, "(")+l.rest[:end]), l.rest[end:]
	return t
}

// notes reads the comments and escaped lines that come next, up to about as many
// as a game may have.
func (l *lexer) notes() (notes []token) {
	const perNote = 128
	for size := 0; size < maxGameText && l.peek().isNote(); size += len(notes[len(notes)-1].raw) + perNote {
		notes = append(notes, l.next())
	}
	return notes
}

func (l *lexer) next() (t token) {
	if last := len(l.held) - 1; last >= 0 {
		t, l.held = l.held[last], l.held[:last]
		return t
	}
	var first byte // of a line that has just been reached
	for l.rest = trimLeft(l.rest); l.rest == ""; l.rest = trimLeft(l.rest) {
		if !l.nextLine() {
			return token{kind: endToken, line: l.line, offset: l.offset()}
		}
		if l.rest != "" && (l.rest[0] == '%' || l.rest[0] == '#') {
			first = l.rest[0]
		}
	}
	t = token{line: l.line, breaks: l.breaks, offset: l.offset()}
	switch c := l.rest[0]; {
	case first == '%':
		t.kind, t.text, t.raw, l.rest = escapeToken, l.rest, l.rest, ""
	case first == '#': // not PGN, but people write it
		t.kind, t.text, t.raw, l.rest = commentToken, trimSpace(l.rest), l.rest, ""
	case c == ';':
		t.kind, t.text, t.raw, l.rest = commentToken, trimSpace(l.rest[1:]), l.rest, ""
	case c == '[':
		t.kind = tagToken
		t.name, t.text, l.rest, t.err = cutTag(l.rest)
	case c == '{':
		if t.raw, t.err = l.braceComment(); t.err == nil {
			t.kind, t.text = commentToken, commentText(t.raw)
		}
	case c == '(':
		t.kind, l.rest = openToken, l.rest[1:]
	case c == ')':
		t.kind, l.rest = closeToken, l.rest[1:]
	case c == '}':
		t.err, l.rest = errors.New(`"}" closes no comment`), l.rest[1:]
	default:
		t.kind = wordToken
		t.text, l.rest = cutWord(l.rest)
	}
	if t.err != nil && t.kind != tagToken {
		t.kind, l.breaks = badToken, min(l.breaks, 1)
		return t
	}
	l.breaks = 0
	return t
}

// skimMove passes quickly over move numbers and whole comments on the line, and
// returns the plain move that follows them, or "". None of these can end a game.
func (l *lexer) skimMove() string {
	for len(l.held) == 0 && l.breaks == 0 {
		text, length := strings.TrimLeft(l.rest, " "), 0
		if strings.HasPrefix(text, "{") {
			end := strings.IndexByte(text, '}')
			if end < 0 || mayBeTrail(text, end) {
				break
			}
			l.rest = text[end+1:]
			continue
		}
		for length < len(text) && isMoveByte(text[length]) {
			length++
		}
		if length == 0 || text[0] == '0' || length < len(text) && text[length] != ' ' {
			break
		}
		_, move := cutMoveNumber(text[:length])
		if move != "" && (move[0] < 'A' || !strings.ContainsAny(move, "12345678")) {
			break
		}
		if l.rest = text[length:]; move != "" {
			return move
		}
	}
	return ""
}

// isMoveByte leaves out the "-", "/" and ":" of a result.
func isMoveByte(b byte) bool {
	return b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '.' || b == '+' || b == '='
}

func (l *lexer) nextLine() bool {
	switch {
	case len(l.ahead) > 0:
		l.rest, l.ahead = l.ahead[0], l.ahead[1:]
	case l.lines.Scan():
		l.rest = l.lines.Text()
	default:
		l.rest = ""
		return false
	}
	l.line++
	l.breaks++
	if l.keepsText {
		l.text = append(append(l.text, l.rest...), '\n')
	}
	return true
}

// lineAhead returns a later line, counted from 0, without reaching it.
func (l *lexer) lineAhead(i int) (string, bool) {
	for len(l.ahead) <= i {
		if !l.lines.Scan() {
			return "", false
		}
		l.ahead = append(l.ahead, l.lines.Text())
	}
	return l.ahead[i], true
}
