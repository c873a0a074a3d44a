package textfile

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// padding is what programs leave around text: byte order marks, which joined
// files have in the middle, NULs and DOS's end-of-file mark.
var padding = strings.NewReplacer("\ufeff", "", "\x00", "", "\x1a", "")

// decode obeys a byte order mark, and otherwise leaves the bytes as they are.
func decode(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

// clean returns a line as UTF-8. PGN's standard asks for Latin-1 and most programs
// write UTF-8, so a joined file may hold both.
func clean(line string) string {
	// Most lines have none, and the search is far cheaper than the replacer.
	if strings.Contains(line, "\x00") || strings.Contains(line, "\x1a") || strings.Contains(line, "\ufeff") {
		line = padding.Replace(line)
	}
	if !utf8.ValidString(line) {
		line, _ = charmap.Windows1252.NewDecoder().String(line) // every byte decodes
	}
	return line
}
