package pgn

import (
	"strings"
	"unicode"
)

// parseResult returns the usual spelling of a result, or "" for any other text.
func parseResult(text string) string {
	switch plainDashes(text) {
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
