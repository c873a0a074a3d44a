package pgn

import (
	"regexp"
	"strings"
)

// spell adds notes to a text, as the file has them.
func (p *gameParser) spell(text *strings.Builder, notes []token) {
	for _, t := range notes {
		if t.text = t.raw; !p.hasRoomFor(t) {
			return
		}
		if text.Len() > 0 {
			text.WriteString(gap(t.breaks))
		}
		text.WriteString(t.raw)
	}
}

// gap stands for so many line ends.
func gap(breaks int) string { return []string{" ", "\n", "\n\n"}[min(breaks, 2)] }

// preface reads the notes above a game. Without tags below, they are its first comment.
func (p *gameParser) preface() {
	var text strings.Builder
	for notes := p.lexer.notes(); len(notes) > 0; notes = p.lexer.notes() {
		if next := p.lexer.peek(); next.kind != tagToken && !next.isNote() {
			p.lexer.putBack(notes...)
			break
		}
		p.spell(&text, notes)
	}
	p.game.Preface += text.String() // a title has taken any notes that follow it
}

// epilogue reads the notes that follow a game's result and are not the next game's.
func (p *gameParser) epilogue(marker string) {
	var text strings.Builder
	for more := true; more; {
		notes := p.lexer.notes()
		next, own := p.lexer.peek(), len(notes)
		switch {
		case next.kind == wordToken && parseResult(next.text) != "":
			// A second result is a slip, not an empty game.
			if t := p.lexer.next(); parseResult(t.text) != marker {
				t.raw = "{" + t.text + "}"
				notes, own = append(notes, t), own+1
			} else {
				after := p.lexer.next()
				after.breaks += t.breaks
				p.lexer.putBack(after)
			}
		case len(p.game.Tags) > 0 && startsProse(next):
			notes, own = append(notes, p.lexer.restOfLine()), own+1
		case next.kind == endToken:
			more = false
		case !next.isNote():
			own, more = p.ownNotes(notes, next), false
		}
		if own > 0 && text.Len() == 0 {
			p.game.read.epilogueBreaks = notes[0].breaks
		}
		p.spell(&text, notes[:own])
		p.lexer.putBack(notes[own:]...)
	}
	p.game.Epilogue = text.String()
}

var (
	numberFirst = regexp.MustCompile(`^\d`)
	moveLike    = regexp.MustCompile(`^\d+([.…]|$)|[a-h]\d|^[O0]-[O0]|^(--|Z0|@@@@)$`)
)

// startsProse reports whether what follows a result is words, as in "1-0 on time" or
// a line between two games, and not the moves of a game without tags.
func startsProse(t token) bool {
	if t.kind != wordToken {
		return t.kind == openToken
	}
	if t.breaks == 0 {
		return !numberFirst.MatchString(t.text)
	}
	return !moveLike.MatchString(t.text)
}

// ownNotes counts the notes between two games that belong to the first: those that a
// blank line parts from the second, and those on its result's line or just below it.
func (p *gameParser) ownNotes(notes []token, next token) int {
	own := len(notes)
	for own > 0 && next.breaks < 2 {
		own--
		next = notes[own]
	}
	for lines := 0; own < len(notes); own++ {
		if lines += notes[own].breaks; lines > min(len(p.game.Tags), 1) {
			break
		}
	}
	return own
}

// asPreface turns a title, which is not PGN, into comments that any file may hold.
func asPreface(title string) string {
	var text strings.Builder
	for line := range strings.Lines(trimSpace(title)) {
		if trimSpace(line) != "" && !strings.ContainsAny(line[:1], ";%") {
			text.WriteString("; ")
		}
		text.WriteString(line)
	}
	return text.String()
}
