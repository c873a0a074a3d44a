package api

import (
	"encoding/json"
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"halftwist/internal/textfile"
)

// Text is a file's text, which need not be UTF-8. JSON can hold nothing else, so
// there each other byte is a private character: 0x80 is U+10FF80, and so on.
type Text string

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) { return json.Marshal(textfile.Escape(string(t))) }

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	var escaped string
	if err := json.Unmarshal(data, &escaped); err != nil {
		return err
	}
	*t = Text(textfile.Unescape(escaped))
	return nil
}

// Encode puts the notes that were typed on a game into the encoding that the user has
// named for its file. A note stays UTF-8 if the game is, or if only UTF-8 has its letters.
func Encode(nodes []Node, game Text, encoding string) error {
	if encoding == "" {
		return nil
	}
	named, err := htmlindex.Get(encoding)
	if err != nil {
		return Refuse(http.StatusBadRequest, "there is no encoding %.40q: try windows-1250, windows-1251 or shift_jis", encoding)
	}
	if utf8.ValidString(string(game)) && utf8.RuneCountInString(string(game)) < len(game) {
		return nil
	}
	for i := range nodes {
		for _, note := range []*Text{&nodes[i].Before, &nodes[i].Comment, &nodes[i].After} {
			if !utf8.ValidString(string(*note)) || strings.Contains(string(game), string(*note)) {
				continue
			}
			if encoded, err := named.NewEncoder().String(string(*note)); err == nil {
				*note = Text(encoded)
			}
		}
	}
	return nil
}
