package pgn

import (
	"errors"
	"strings"
	"unicode"
)

var errBadTag = errors.New(`a tag must look like [Name "value"], on one line`)

func isTagNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_+#=:-", r)
}

// cutTag reads the tag at the start of text. A bad tag takes the whole line.
func cutTag(text string) (name, value, rest string, err error) {
	text = trimLeft(text[1:])
	body := strings.TrimLeftFunc(text, isTagNameRune)
	name = text[:len(text)-len(body)]
	var ok bool
	if quoted, isQuoted := strings.CutPrefix(trimLeft(body), `"`); isQuoted {
		value, rest, ok = cutQuoted(quoted)
	} else {
		// No quotes, or a word processor's.
		value, rest, ok = strings.Cut(body, "]")
		value = strings.Trim(strings.TrimSpace(value), `“”„"'`)
	}
	if !ok || name == "" {
		return "", "", "", errBadTag
	}
	return name, value, rest, nil
}

// cutQuoted finds the `"]` that ends a value. Many programs escape neither
// quotes nor backslashes, so one that closes a quotation within the value, or
// seems escaped, counts only if the line or the tag clearly ends there.
func cutQuoted(text string) (value, rest string, ok bool) {
	inQuotation, escaped := false, false
	for i := range len(text) {
		if text[i] == '"' {
			after, closes := strings.CutPrefix(trimLeft(text[i+1:]), "]")
			if closes && (!escaped && !inQuotation || trimLeft(after) == "" || !escaped && trimLeft(after)[0] == '[') {
				return unescape(text[:i]), after, true
			}
			if !escaped {
				inQuotation = !inQuotation
			}
		}
		escaped = !escaped && text[i] == '\\'
	}
	return "", "", false
}

func unescape(value string) string {
	if !strings.Contains(value, `\`) {
		return value
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(value)
}

// formatTag writes a tag so that no name or value can break out of it.
func formatTag(tag Tag) string {
	name := strings.Map(func(r rune) rune {
		if isTagNameRune(r) {
			return r
		}
		return '_'
	}, tag.Name)
	if name == "" {
		name = "_"
	}
	value := strings.ReplaceAll(strings.ReplaceAll(oneLine(tag.Value), `\`, `\\`), `"`, `\"`)
	return "[" + name + ` "` + value + "\"]\n"
}

// oneLine turns line ends and other control characters into spaces.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
