package textfile_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"halftwist/internal/textfile"
)

func readLines(source io.Reader) (lines []string, err error) {
	scanner := textfile.NewScanner(source, "file")
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	return lines, scanner.Err()
}

func TestEveryEncodingAndLineEndReadsAlike(t *testing.T) {
	want := []string{"Möbius “strip”", "", "last"}
	for name, enc := range map[string]encoding.Encoding{
		"UTF-8":              unicode.UTF8,
		"UTF-8 with mark":    unicode.UTF8BOM,
		"UTF-16LE with mark": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE with mark": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			for _, tail := range []string{"", end, "\x1a"} {
				saved, err := enc.NewEncoder().String(strings.Join(want, end) + tail)
				if err != nil {
					t.Fatal(err)
				}
				got, err := readLines(iotest.OneByteReader(strings.NewReader(saved)))
				if err != nil || !slices.Equal(got, want) {
					t.Errorf("%s, end %q, tail %q: got %q, %v", name, end, tail, got, err)
				}
			}
		}
	}
}

func TestJoinedFilesMayMixEncodings(t *testing.T) {
	got, err := readLines(strings.NewReader("\ufeffRéti\nR\xe9ti\n\ufeffRéti\n"))
	if err != nil || !slices.Equal(got, []string{"Réti", "R\xe9ti", "Réti"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestStrayBytesEndNothing(t *testing.T) {
	got, err := readLines(strings.NewReader("a \x06 b\nc\x00\n\x00\x00d\n"))
	if err != nil || !slices.Equal(got, []string{"a \x06 b", "c", "d"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	_, err := readLines(strings.NewReader("text\n" + strings.Repeat("x", textfile.MaxLine+3)))
	if err == nil || err.Error() != "file:2: the line is longer than 16 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestOpenNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	if _, err := textfile.Open(dir); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: got %v", err)
	}
	if _, err := textfile.Open(filepath.Join(dir, "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

func FuzzScanner(f *testing.F) {
	for _, seed := range []string{"a\r\nb\rc\n", "\xff\xfea\x00\n\x00", "\xef\xbb\xbf\xe9", "a\x00b\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines, _ := readLines(strings.NewReader(text))
		for _, line := range lines {
			if strings.ContainsAny(line, "\r\n\x00") {
				t.Errorf("unclean line %q", line)
			}
		}
	})
}

func ExampleScanner() {
	scanner := textfile.NewScanner(strings.NewReader("Réti\r\nTal\r\n"), "players.txt")
	for scanner.Scan() {
		fmt.Println(scanner.Line(), scanner.Text())
	}
	fmt.Println(scanner.Errorf("no rating"))
	// Output:
	// 1 Réti
	// 2 Tal
	// players.txt:2: no rating
}
