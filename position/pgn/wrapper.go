package pgn

import "strings"

// wrapper fills lines with words.
type wrapper struct {
	strings.Builder
	column int
	// opening is whether the next word starts a variation.
	opening bool
}

func (w *wrapper) word(text string) {
	if w.opening {
		text, w.opening = "("+text, false
	}
	// At the start of a line these would read as an escape or a tag.
	mayStartLine := !strings.ContainsAny(text[:1], "%[")
	if w.column > 0 && w.column+1+len(text) > lineWidth && mayStartLine {
		w.WriteByte('\n')
		w.column = 0
	}
	if w.column > 0 {
		w.WriteByte(' ')
		w.column++
	}
	w.WriteString(text)
	w.column += len(text)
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

// comment writes a comment, if there is one, unbroken if a line can hold it.
// PGN cannot escape a closing brace, so with one, braces become parentheses.
func (w *wrapper) comment(text string) (written bool) {
	text = strings.TrimFunc(oneLine(text), isBlank)
	if text == "" {
		return false
	}
	if strings.Contains(text, "}") {
		text = strings.NewReplacer("{", "(", "}", ")").Replace(text)
	}
	if text = "{" + text + "}"; len(text) <= lineWidth {
		w.word(text)
		return true
	}
	for text != "" {
		// Other programs look for a command such as [%clk 0:03:00] on one line.
		end := 0
		if strings.HasPrefix(strings.TrimPrefix(text, "{"), "[%") {
			end = max(strings.IndexByte(text[:min(len(text), lineWidth)], ']'), 0)
		}
		word, rest, _ := strings.Cut(text[end:], " ")
		w.word(text[:end+len(word)])
		text = strings.TrimLeft(rest, " ")
	}
	return true
}
