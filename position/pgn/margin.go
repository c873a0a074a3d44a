package pgn

import "strings"

// spell puts notes together as the file has them.
func spell(notes []token) string {
	var text strings.Builder
	for i, t := range notes {
		if i > 0 && t.breaks == 0 {
			text.WriteByte(' ')
		} else if i > 0 {
			text.WriteString("\n\n"[:min(t.breaks, 2)])
		}
		text.WriteString(t.raw)
	}
	return text.String()
}

// preface reads the notes above a game. Without tags below, they are its first comment.
func (p *gameParser) preface() {
	for notes := p.lexer.notes(); len(notes) > 0; notes = p.lexer.notes() {
		if next := p.lexer.peek(); next.kind != tagToken && !next.isNote() {
			p.lexer.putBack(notes...)
			return
		}
		p.game.Preface = p.extend(p.game.Preface, notes)
	}
}

// epilogue reads the notes that follow a game's result and are not the next game's.
func (p *gameParser) epilogue(marker string) {
	for p.lexer.peek().isNote() || p.lexer.peek().kind == wordToken {
		notes := p.lexer.notes()
		next := p.lexer.peek()
		// A second result is a slip, not an empty game.
		repeats := next.kind == wordToken && parseResult(next.text) != ""
		own := len(notes)
		switch {
		case repeats:
			if t := p.lexer.next(); parseResult(t.text) != marker {
				t.raw = "{" + t.text + "}"
				notes, own = append(notes, t), own+1
			}
		case next.kind == endToken || next.isNote():
		default:
			own = p.ownNotes(notes, next)
		}
		p.lexer.putBack(notes[own:]...)
		if own > 0 && p.game.Epilogue == "" {
			p.game.read.epilogueBreaks = notes[0].breaks
		}
		if p.game.Epilogue = p.extend(p.game.Epilogue, notes[:own]); !repeats && !next.isNote() {
			return
		}
	}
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

func (p *gameParser) extend(text string, notes []token) string {
	if len(notes) == 0 {
		return text
	}
	more := spell(notes)
	switch {
	case !p.hasRoomFor(token{text: more, line: notes[0].line}):
		return text
	case text == "":
		return more
	}
	return text + "\n" + more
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
