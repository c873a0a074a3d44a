package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// latin reads a word of the notation, such as "½-½", that is not UTF-8. PGN's
// standard has those in Latin-1. People's own text is never read so.
func latin(word string) string {
	if !utf8.ValidString(word) {
		word, _ = charmap.Windows1252.NewDecoder().String(word) // every byte decodes
	}
	return word
}

// blankWidth is the length of the blank at the start of text, or 0. Blanks include
// the invisible characters that come with text copied from a page.
func blankWidth(text string) int {
	const latinNoBreakSpace = 0xa0
	if c := text[0]; c <= ' ' || c == latinNoBreakSpace {
		return 1
	} else if c < utf8.RuneSelf {
		return 0
	}
	if r, width := utf8.DecodeRuneInString(text); unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
		return width
	}
	return 0
}

func trimLeft(text string) string {
	for text != "" && blankWidth(text) > 0 {
		text = text[blankWidth(text):]
	}
	return text
}

func cutWord(text string) (word, rest string) {
	for i := 0; i < len(text); {
		c := text[i]
		// A promotion written e8(N) is no variation.
		if c == '(' && i+2 < len(text) && text[i+2] == ')' && strings.IndexByte("QRBN", text[i+1]) >= 0 {
			return text[:i] + "=" + text[i+1:i+2], text[i+3:]
		}
		if i > 0 && (strings.IndexByte("(){}[;$", c) >= 0 || blankWidth(text[i:]) > 0) {
			return text[:i], text[i:]
		}
		_, width := utf8.DecodeRuneInString(text[i:])
		if width == 1 && isLeadByte(c) && i+1 < len(text) && text[i+1] >= '@' {
			width++
		}
		i += width
	}
	return text, ""
}

// isLeadByte reports the bytes that start a character in Shift-JIS, and are no sign
// of the notation in Latin-1.
func isLeadByte(c byte) bool {
	const ellipsis = 0x85
	return c > 0x80 && c < 0xa0 && c != ellipsis || c >= 0xe0
}

// parseResult returns the usual spelling of a result, or "" for any other text.
func parseResult(text string) string {
	switch plainDashes(latin(text)) {
	case "1-0", "1:0":
		return "1-0"
	case "0-1", "0:1":
		return "0-1"
	case "1/2-1/2", "½-½", "½:½", "1/2", "½", "0.5-0.5":
		return "1/2-1/2"
	case "3/4-1/4", "¾-¼", "0.75-0.25":
		return "3/4-1/4"
	case "1/4-3/4", "¼-¾", "0.25-0.75":
		return "1/4-3/4"
	case "*":
		return "*"
	}
	return ""
}

func plainDashes(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '‐' && r <= '—' || r == '−' {
			return '-'
		}
		return r
	}, text)
}

// cutMoveNumber splits "12.", "12...Nf6" or "12" into the number and the rest.
func cutMoveNumber(word string) (number, rest string) {
	afterDigits := strings.TrimLeft(word, "0123456789")
	rest = strings.TrimLeft(afterDigits, ".…")
	if rest != "" && len(rest) == len(afterDigits) {
		return "", word
	}
	return word[:len(word)-len(afterDigits)], rest
}

func isPass(word string) bool {
	return word == "--" || word == "Z0" || word == "0000" || word == "@@@@"
}

// cutSigns splits a word into its move and the check signs and marks that follow.
// There is no move in a word such as "$14", "+-" or "e.p.".
func cutSigns(word string) (move, signs string) {
	if move = strings.TrimRight(word, "!?"); isPass(move) {
		return move, word[len(move):]
	}
	move = strings.TrimRightFunc(word, func(r rune) bool {
		isFigurine := r >= '♔' && r <= '♟'
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !isFigurine
	})
	signs = word[len(move):]
	if digits, isNAG := strings.CutPrefix(move, "$"); isNAG && strings.Trim(digits, "0123456789") == "" {
		return "", word
	}
	if move == "ep" {
		return "", signs
	}
	return plainDashes(strings.TrimSuffix(move, "e.p")), signs
}

// isLetterMark reports the marks that are spelt like the start of a move.
func isLetterMark(word string) bool { return word == "N" || word == "TN" || word == "RR" }
