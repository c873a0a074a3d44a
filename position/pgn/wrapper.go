package pgn

import "strings"

// wrapper fills lines with words.
type wrapper struct {
	strings.Builder
	column int
	// opening is whether the next word starts a variation.
	opening bool
	// spelling is the game's own, or else empty.
	spelling
}

func (w *wrapper) word(text string) {
	if w.opening {
		text, w.opening = "("+text, false
	}
	first, _, broken := strings.Cut(text, "\n")
	if w.column > 0 && w.column+1+len(first) > lineWidth {
		w.WriteByte('\n')
		w.column = 0
	}
	if w.column > 0 {
		w.WriteByte(' ')
		w.column++
	}
	w.WriteString(text)
	if w.column += len(text); broken {
		w.column = len(text) - strings.LastIndexByte(text, '\n') - 1
	}
}

func (w *wrapper) closeVariation() {
	if w.column >= lineWidth {
		w.word(")")
		return
	}
	w.WriteByte(')')
	w.column++
}

func (w *wrapper) marks(marks []Mark) {
	for _, mark := range marks {
		w.word(mark.numbered())
	}
}

// comment writes a comment, if there is one. It adds no line break, which would be
// read back as its author's.
func (w *wrapper) comment(text string) (written bool) {
	parts := w.parts[text]
	if parts == nil {
		parts = []string{text}
	}
	for _, part := range parts {
		written = w.part(part) || written
	}
	return written
}

// part writes one comment in braces, but for words that could only be read after a ";".
func (w *wrapper) part(text string) (written bool) {
	for i := 0; i < len(w.unbraced) && strings.Contains(text, "}"); i++ {
		if before, after, found := strings.Cut(" "+text+" ", " "+w.unbraced[i]+" "); found {
			w.part(before)
			w.word("; " + w.unbraced[i] + "\n")
			w.part(after)
			return true
		}
	}
	if text = formatComment(text); text != "" {
		w.word(text)
	}
	return text != ""
}

// escapes writes lines that other programs pass over, if there are any.
func (w *wrapper) escapes(text string) (written bool) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if w.column > 0 {
			w.WriteByte('\n')
		}
		w.WriteString("%" + strings.TrimPrefix(line, "%") + "\n")
		w.column, written = 0, true
	}
	return written
}

// epilogue follows the result, so many lines below it.
func (w *wrapper) epilogue(text string, breaks int) {
	if text == "" {
		return
	}
	if text[0] != '{' && text[0] != ';' {
		breaks = max(breaks, 1)
	}
	w.WriteString(gap(breaks))
	w.WriteString(text)
}
