package textfile

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// padding is what programs leave around text: byte order marks, which joined
// files have in the middle, NULs and DOS's end-of-file mark.
var padding = strings.NewReplacer("\ufeff", "", "\x00", "", "\x1a", "")

// Style is how a file marks its start and ends its lines.
type Style struct{ Mark, LineEnd string }

// StyleOf returns the style in which to write back the lines of a file, given its
// first bytes. UTF-16 comes back as UTF-8.
func StyleOf(head []byte) Style {
	style := Style{LineEnd: "\n"}
	if plain, _ := io.ReadAll(obeyMark(bytes.NewReader(head))); !bytes.Equal(plain, head) {
		style.Mark, head = "\ufeff", plain
	}
	if line, _, found := bytes.Cut(head, []byte("\n")); found && bytes.HasSuffix(line, []byte("\r")) {
		style.LineEnd = "\r\n"
	}
	return style
}

// obeyMark reads as a byte order mark says, and otherwise leaves the bytes as they are.
func obeyMark(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

func withoutPadding(line string) string {
	// Most lines have none, and the search is far cheaper than the replacer.
	if strings.Contains(line, "\x00") || strings.Contains(line, "\x1a") || strings.Contains(line, "\ufeff") {
		return padding.Replace(line)
	}
	return line
}
