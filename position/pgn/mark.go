package pgn

import (
	"strconv"
	"strings"
)

// Mark is a numeric annotation glyph, such as $2 for "?".
type Mark uint16

// The marks that judge a move.
const (
	Good        Mark = 1 + iota // !
	Mistake                     // ?
	Brilliant                   // !!
	Blunder                     // ??
	Interesting                 // !?
	Dubious                     // ?!
)

// spellings are the symbols that people write for marks, the usual one first.
var spellings = map[Mark][]string{
	Good: {"!"}, Mistake: {"?"}, Brilliant: {"!!", "‼"}, Blunder: {"??", "⁇"}, Interesting: {"!?", "⁉"}, Dubious: {"?!", "⁈"},
	7: {"□"}, 10: {"="}, 13: {"∞", "~"},
	14: {"⩲", "+=", "+/="}, 15: {"⩱", "=+", "=/+"}, 16: {"±", "+/-"}, 17: {"∓", "-/+"}, 18: {"+-", "+--"}, 19: {"-+", "--+"},
	22: {"⨀"}, 32: {"⟳"}, 36: {"↑"}, 40: {"→"}, 44: {"=/∞", "=∞"}, 132: {"⇆"}, 138: {"⊕"},
	140: {"∆"}, 142: {"⌓"}, 145: {"RR"}, 146: {"N", "TN"},
}

// String returns the mark's symbol, such as "?!" or "±", or else "$" and its number.
func (m Mark) String() string {
	if symbols := spellings[m]; symbols != nil {
		return symbols[0]
	}
	return m.numbered()
}

func (m Mark) numbered() string { return "$" + strconv.Itoa(int(m)) }

func (m Mark) judgesMove() bool { return m >= Good && m <= Dubious }

// cutMark reads the longest mark at the start of text.
func cutMark(text string) (mark Mark, rest string, ok bool) {
	if digits, isNumbered := strings.CutPrefix(text, "$"); isNumbered {
		rest = strings.TrimLeft(digits, "0123456789")
		number, err := strconv.ParseUint(digits[:len(digits)-len(rest)], 10, 16)
		return Mark(number), rest, err == nil
	}
	rest = text
	for candidate, symbols := range spellings {
		for _, symbol := range symbols {
			if after, found := strings.CutPrefix(text, symbol); found && len(after) < len(rest) {
				mark, rest, ok = candidate, after, true
			}
		}
	}
	return mark, rest, ok
}

// parseMarks reads the signs that follow a move, and returns those that it does
// not know. Check signs and punctuation say nothing.
func parseMarks(text string) (marks []Mark, unknown string) {
	const silent = "+#.…,:-"
	for text = plainDashes(text); text != "" && text != "+"; {
		if mark, rest, ok := cutMark(text); ok {
			marks, text = append(marks, mark), rest
			continue
		}
		first := string([]rune(text[:min(len(text), 4)])[0])
		if !strings.Contains(silent, first) {
			return marks, text
		}
		text = text[len(first):]
	}
	return marks, ""
}
