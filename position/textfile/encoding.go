package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sniffBytes is how much of a file decides its kind.
const sniffBytes = 512

var errBinary = errors.New("this is a binary file, not text")

// decode returns the stream with any wide encoding turned into UTF-8.
func decode(source io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(source)
	head, err := buffered.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := refuseContainer(string(head)); err != nil {
		return nil, err
	}
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(buffered), nil
	}
	if bytes.ContainsFunc(head, isBinary) {
		return nil, errBinary
	}
	return buffered, nil
}

// refuseContainer names the formats that are most often mistaken for their contents.
func refuseContainer(head string) error {
	const unpack, export = "unpack it first", "save it as plain text"
	for _, format := range []struct{ magic, name, fix string }{
		{"PK\x03\x04", "a zip archive", unpack},
		{"PK\x05\x06", "a zip archive", unpack},
		{"\x1f\x8b", "a gzip archive", unpack},
		{"BZh91AY&SY", "a bzip2 archive", unpack},
		{"\xfd7zXZ\x00", "an xz archive", unpack},
		{"\x28\xb5\x2f\xfd", "a zstd archive", unpack},
		{"\x50\x2a\x4d\x18", "a zstd archive", unpack},
		{"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", unpack},
		{"Rar!\x1a\x07", "a RAR archive", unpack},
		{"%PDF-", "a PDF document", export},
		{"\xd0\xcf\x11\xe0", "an Office document", export},
		{`{\rtf`, "a rich text (RTF) document", export},
	} {
		if strings.HasPrefix(head, format.magic) {
			return fmt.Errorf("this is %s: %s", format.name, format.fix)
		}
	}
	return nil
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, and unmarked UTF-16
// by the zero half of its ASCII characters.
func wideEncoding(head []byte) encoding.Encoding {
	switch text := string(head); {
	case strings.HasPrefix(text, "\xff\xfe\x00\x00"), strings.HasPrefix(text, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	}
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch half := len(head) / 4; {
	case zeros[1] > half && zeros[0] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zeros[0] > half && zeros[1] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// isBinary reports the control characters that no text file holds.
func isBinary(r rune) bool { return r < '\a' }

// clean returns a line as UTF-8, without the marks that open and close a file.
// Joined files have these in the middle, and may mix encodings, so each line is
// judged alone.
func clean(line []byte) (string, error) {
	plain := true
	for _, b := range line {
		if isBinary(rune(b)) {
			return "", errBinary
		}
		plain = plain && b < utf8.RuneSelf && b != '\x1a'
	}
	if plain {
		return string(line), nil
	}
	for _, mark := range []string{"\ufeff", "\x1a"} {
		line = bytes.ReplaceAll(line, []byte(mark), nil)
	}
	if utf8.Valid(line) {
		return string(line), nil
	}
	decoded, err := charmap.Windows1252.NewDecoder().Bytes(line)
	return string(decoded), err
}
