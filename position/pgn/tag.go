package pgn

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var errBadTag = errors.New(`a tag must look like [Name "value"], on one line`)

// requiredTags are PGN's Seven Tag Roster, in its order.
var requiredTags = []string{"Event", "Site", "Date", "Round", "White", "Black", "Result"}

func isRequiredTag(name string) bool {
	return slices.ContainsFunc(requiredTags, func(required string) bool { return strings.EqualFold(name, required) })
}

func isTagNameRune(r rune) bool {
	return r == utf8.RuneError || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_+#=:-", r)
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
		value, rest, ok = cutUnquoted(body)
	}
	if !ok || name == "" {
		return "", "", "", errBadTag
	}
	return name, value, rest, nil
}

// cutUnquoted reads a value with no quotes, or with a word processor's.
func cutUnquoted(text string) (value, rest string, ok bool) {
	end := strings.IndexByte(text, ']')
	for end >= 0 && mayBeTrail(text, end) {
		i := strings.IndexAny(text[end+1:], "[]")
		if i < 0 || text[end+1+i] == '[' {
			break
		}
		end += 1 + i
	}
	if end < 0 {
		return "", "", false
	}
	value = trimSpace(text[:end])
	if len(value) > 1 && latin(value[:1]+value[len(value)-1:]) == "“”" {
		value = value[1 : len(value)-1]
	}
	return strings.Trim(value, `“”„"'`), text[end+1:], true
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
		escaped = !escaped && text[i] == '\\' && !mayBeTrail(text, i)
	}
	return "", "", false
}

// unescape leaves alone a value that is not UTF-8, where a backslash may be the
// second byte of a character.
func unescape(value string) string {
	if !strings.Contains(value, `\`) || !utf8.ValidString(value) {
		return value
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(value)
}

// formatTag writes a tag so that no name or value can break out of it.
func formatTag(tag Tag) string {
	name := replaceRunes(tag.Name, '_', func(r rune) bool { return !isTagNameRune(r) })
	value := replaceRunes(tag.Value, ' ', func(r rune) bool { return r < ' ' && r != '\t' })
	if utf8.ValidString(value) {
		value = strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `"`, `\"`)
	} else if read, _, _ := cutQuoted(value + `"]`); read != value {
		value = strings.ReplaceAll(value, `"`, "'")
	}
	return "[" + cmp.Or(name, "_") + ` "` + value + "\"]\n"
}

// replaceRunes, unlike strings.Map, keeps bytes that are not UTF-8.
func replaceRunes(text string, with byte, unwanted func(rune) bool) string {
	var out strings.Builder
	for i := strings.IndexFunc(text, unwanted); i >= 0; i = strings.IndexFunc(text, unwanted) {
		_, width := utf8.DecodeRuneInString(text[i:])
		out.WriteString(text[:i])
		out.WriteByte(with)
		text = text[i+width:]
	}
	return out.String() + text
}
